from xml.etree import ElementTree

import matplotlib
import pytest

from colosseum_survival.draw.plots import label, plain_log_ticks, save, styled_figure, svg_text
from colosseum_survival.errors import InputError

NAMES = [r"$\frac$", "<img onerror=x>", "_hidden", "bell\a", "围棋"]


def legend_plot():
    with styled_figure() as figure:
        axes = figure.subplots()
        for name in NAMES:
            axes.plot([1, 1000], label=label(name))
        axes.set_yscale("log")
        plain_log_ticks(axes.yaxis)
        axes.legend()
        return svg_text(figure)


@pytest.mark.filterwarnings("error")
def test_names_stay_text_and_the_style_stays_inside():
    picture = legend_plot()
    texts = {text.strip() for text in ElementTree.fromstring(picture).itertext()}
    assert texts >= {r"$\frac$", "<img onerror=x>", "_hidden", r"bell\x07", "围棋", "1,000"}
    assert matplotlib.rcParams["text.parse_math"]
    assert picture == legend_plot()


def test_a_long_name_keeps_both_its_ends():
    assert label("projects/" + "x" * 50 + "/v2.py", limit=20) == "projects/x…xxx/v2.py"


def test_the_suffix_chooses_the_format(tmp_path):
    with styled_figure(1, 1) as figure:
        save(figure, tmp_path / "plot.PNG")
        with pytest.raises(InputError, match=r"\.svg, \.png, \.pdf"):
            save(figure, tmp_path / "plot.txt")
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"\x89PNG"]
