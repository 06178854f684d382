"""What --report takes from the command line."""

import html
import re
import shlex


def test_a_page_has_the_users_title_and_unit_and_its_own_command(wasserfit, potomac, tmp_path):
    title, unit = "<b>Point of Rocks</b>, O'Brien & Co", "ft³/<s>"
    words = ["fit", *map(str, potomac), "--family", "gumbel", "--return-period", "100"]
    words += ["--draws", "99", "--seed", "7", "--title", title, "--unit", unit, "--report", "r"]
    wasserfit(*words)
    page = (tmp_path / "r").read_text()
    assert html.unescape(re.search("<h1>([^<]*)</h1>", page)[1]) == title
    assert "<li>Gumbel fitted to peak_cfs</li>" in page
    assert "peak_cfs (ft³/&lt;s&gt;)</text>" in page
    version, command = re.search("Made by (.*) with seed 7: <code>([^<]*)</code>", page).groups()
    assert version == wasserfit("--version")[0].strip()
    assert shlex.split(html.unescape(command)) == ["wasserfit", *words]


def test_a_title_without_a_page_gets_a_note(wasserfit, potomac):
    _, errors = wasserfit("fit", *potomac, "--family", "gumbel", "--draws", 0, "--title", "x")
    assert "--title has no effect without --report" in errors


def test_peaks_show_the_choice_of_threshold(wasserfit, peaks, tmp_path):
    table = wasserfit.table("t.csv", year=range(1895, 2001), flow=peaks)
    taking = "--time", "year", "--threshold", 100_000, "--return-period", 2
    wasserfit("fit", table, *taking, "--family", "gpd", "--draws", 99, "--report", "r")
    page = (tmp_path / "r").read_text()
    assert "<h3>Shape against the threshold</h3>" in page
    assert "<h3>2-year level against the threshold</h3>" in page
    assert "(annual exceedance probability 39.3%)" in page  # 1 - exp(-1/2)


def test_a_regression_has_its_page(wasserfit, potomac, tmp_path):
    asked = "--family", "gumbel", "--loc", "year", "--given", "year=2000"
    wasserfit("regress", *potomac, *asked, "--report", "r")
    page = (tmp_path / "r").read_text()
    assert "<h1>Gumbel regression of peak_cfs</h1>" in page
    assert "<h3>Quantiles against year</h3>" in page
