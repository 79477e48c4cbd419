// The parts of the page that scroll.

import { element } from "./dom.js";

/** Many systems hide scroll bars, so an edge fades out wherever more lies beyond it. */
export function markScrollingEdges() {
  for (const box of document.querySelectorAll(".panel, .scrolls, #learn")) {
    let isDue = false;
    const mark = () => {
      isDue = false;
      box.classList.toggle("more-above", box.scrollTop > 4);
      box.classList.toggle("more-below", box.scrollHeight - box.clientHeight - box.scrollTop > 4);
    };
    const markSoon = () => {
      if (!isDue) requestAnimationFrame(mark);
      isDue = true;
    };
    box.addEventListener("scroll", markSoon);
    const sizes = new ResizeObserver(markSoon);
    for (const each of [box, ...box.children]) sizes.observe(each);
    if (box.matches(".scrolls")) new MutationObserver(markSoon).observe(box, { childList: true, subtree: true });
  }
}

/**
 * Bring the top of a view's panel into sight. On a phone, the control that changed it may lie far below.
 * @param {string} view
 */
export function scrollToTop(view) {
  element(view).querySelector(".panel")?.scrollTo(0, 0);
}

/**
 * Scroll a list, and not the page, until one of its items can be seen.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} item
 */
export function reveal(list, item) {
  if (!item) return;
  const outer = list.getBoundingClientRect();
  const inner = item.getBoundingClientRect();
  const margin = Math.max(0, Math.min(inner.height, (outer.height - inner.height) / 2)); // clear of a faded edge
  list.scrollTop += Math.min(inner.top - outer.top - margin, Math.max(0, inner.bottom - outer.bottom + margin));
}
