"""How soon the web page answers a click, a key or a file. Run from the project's root: python -m benchmarks.page

The times of clicks and keys are Chromium's own (the Event Timing API): from the input to the next frame on the screen,
in steps of 8 ms. It reports none under 16 ms, and those count as 16.
"""

import statistics
import time

from playwright.sync_api import Page, expect, sync_playwright

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.games.trees import uncuttable_tree
from tests.web.page.actions import board, click_move, expect_position, lines, upload
from tests.web.running import launch, serving

MOVES, STEPS, GAMES = 10, 40, 5
FLOOR_MS = 16
LISTED, DONE = "document.querySelector('#replay-mistakes .retry')", "!document.querySelector('#replay-mistakes .busy')"
STAGES = {
    "first finding": f"/provably/.test(document.querySelector('#replay-coach').textContent) || {LISTED} || {DONE}",
    "first mistake": f"{LISTED} || {DONE}",
    "whole review": DONE,
}
WATCH = """() => {
    window.watcher?.disconnect();
    window.slowest = {};
    window.watcher = new PerformanceObserver((list) => {
        for (const { interactionId: id, duration } of list.getEntries()) {
            if (id) slowest[id] = Math.max(slowest[id] ?? 0, duration);
        }
    });
    watcher.observe({ type: "event", durationThreshold: 16 });
}"""


def report(page: Page, name: str, inputs: int) -> None:
    page.wait_for_timeout(300)
    times = page.evaluate("Object.values(slowest)")
    times += [FLOOR_MS] * (inputs - len(times))
    print(
        f"{name:<42} {len(times):>3} inputs   median {statistics.median(times):>3.0f} ms   most {max(times):>3.0f} ms"
    )


def clicks(page: Page, *, thinking: bool) -> None:
    position = Position.random(12, seed=1)
    page.goto(f"/#analyse?position={position}")
    expect_position(page, position)
    page.get_by_label("Engine", exact=True).set_checked(thinking)
    page.wait_for_timeout(500)
    page.evaluate(WATCH)
    for _ in range(MOVES):
        if thinking:
            expect(page.locator("#analyse-effort.busy")).to_contain_text("Depth")
            expect(board(page).locator("[data-advice]")).to_have_count(3)
        moves = position.legal_moves()
        click_move(page, move := moves[len(moves) // 3])
        expect_position(page, position := position.play(move))
    report(page, f"click on 12x12, engine {'thinking' if thinking else 'off'}", 2 * MOVES)


def steps(page: Page, branching: int, depth: int) -> None:
    page.goto(f"/#learn?tree={uncuttable_tree(branching, depth, seed=1)}")
    expect(page.locator("#learn-sentence")).to_contain_text(f"{branching**depth:,} leaves")
    page.wait_for_timeout(500)
    page.evaluate(WATCH)
    for _ in range(STEPS):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(50)
    report(page, f"step, {branching**depth:,} leaves (branching {branching})", STEPS)


def reviews(page: Page) -> None:
    """From the choice of a file to the first finding in words, the first listed mistake, and the end of the review."""
    page.goto("/#replay")
    seconds: list[list[float]] = []
    for seed in range(GAMES):
        record = played_game(seed)
        began = time.perf_counter()
        upload(page, lines(record).encode())
        expect_position(page, record["start"])
        seconds.append([])
        for stage in STAGES.values():
            page.wait_for_function(f"() => {stage}")
            seconds[-1].append(time.perf_counter() - began)
    for name, times in zip(STAGES, zip(*seconds, strict=True), strict=True):
        figures = f"median {statistics.median(times):.2f} s   most {max(times):.2f} s"
        print(f"{name + ' of a 12x12 game':<42} {GAMES:>3} games    {figures}")


def played_game(seed: int) -> dict[str, object]:
    start = position = Position.random(12, seed=seed)
    agents, moves = {"a": make_agent("engine:level=3", seed), "b": make_agent("engine:level=5", seed)}, []
    while not (outcome := position.outcome()):
        moves.append(agents[position.turn].choose(position, 1.0))
        position = position.play(moves[-1])
    return {"a": "3", "b": "5", "start": str(start), "moves": list(map(str, moves)), "winner": outcome.winner}


def main() -> None:
    expect.set_options(timeout=60_000)
    with serving() as address, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(base_url=address, viewport={"width": 1366, "height": 768})
        clicks(page, thinking=True)
        clicks(page, thinking=False)
        for shape in ((3, 3), (10, 3), (2, 10)):
            steps(page, *shape)
        reviews(page)


if __name__ == "__main__":
    main()
