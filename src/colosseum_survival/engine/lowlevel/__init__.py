"""What kernels are written in: three decorators, structs and vectors. LLVM and raw addresses stay in here."""
