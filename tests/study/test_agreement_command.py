import gzip
import json

import pytest
from django.core.management import CommandError, call_command

from tweetsearch.study import votefiles

CLEAN = """\
rater,item,choice
Zoë,storm,yes
Zoë,ferry,yes
Zoë,comet,no
Zoë,tram,no
Kit,storm,yes
Kit,ferry,no
Kit,comet,no
Kit,tram,no
"""


@pytest.fixture
def run(tmp_path, capsys):
    def agreement(content, *arguments):
        path = tmp_path / "votes.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("agreement", path, *arguments)
        printed = capsys.readouterr().out
        return json.loads(printed) if arguments else printed

    return agreement


def test_json(run):
    found = run(CLEAN, "--json")
    assert found["pairs"] == [{"raters": ["Kit", "Zoë"], "items": 4, "kappa": 0.5}]
    figures = [found[name] for name in ("mean_kappa", "fleiss_kappa", "krippendorff_alpha")]
    assert figures == pytest.approx([1 / 2, 7 / 15, 8 / 15])


@pytest.mark.parametrize("spelling", ["{}.0", "{}.00", '"{},0"'])
def test_a_number_is_one_choice_however_it_is_spelled(run, spelling):
    votes = zip("aaabbb", ["1", "2", "3", "1.0", "2.0", "3.0"], [10, 1, 0, 10, 1, 1], strict=True)
    rows = [f"{who},{item},{spelling.format(n) if who == 'b' else n}" for who, item, n in votes]
    (pair,) = run("\n".join(["rater,item,choice", *rows]), "--json")["pairs"]
    assert (pair["items"], pair["kappa"]) == (3, pytest.approx(0.5))


def test_a_row_of_totals_is_no_rater(run):
    with pytest.raises(CommandError, match="line 10, there is a row of totals"):
        run(CLEAN + "Total,8,3")


def test_text(run):
    assert "Kit and Zoë: Cohen’s kappa 0.50, n = 4" in run(CLEAN)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN.replace(",", ";").replace("\n", "\r\n"), id="semicolons"),
        pytest.param(CLEAN.replace(",", "\t").encode("utf-16"), id="Excel's Unicode text"),
        pytest.param("Pilot votes,,\n\n" + CLEAN + ",,\n", id="title and empty rows"),
        pytest.param(CLEAN.replace("rater,item,choice", "Rater, ITEM ,Choice"), id="header case"),
        pytest.param(CLEAN.replace("Kit,tram,no", " KIT , Tram,No "), id="cell case"),
        pytest.param(CLEAN.replace("Zoë,tram,no", "Zoe\u0308,tram,ｎｏ."), id="cell spelling"),
        pytest.param(
            CLEAN + "Kit,bank,\nZoë,bank,NA\nAsh,tram\nAsh,bank,#REF!", id="missing votes"
        ),
        pytest.param(CLEAN.replace("Kit,storm", "rater,item,choice\nKit,storm"), id="two joined"),
        pytest.param("".join(f"x,{line}\n" for line in CLEAN.splitlines()), id="another column"),
    ],
)
def test_a_file_as_people_save_it(run, content):
    assert run(content, "--json") == run(CLEAN, "--json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Kit,storm,yes\n", "'Kit' rates 'storm' twice, on line 6 and line 10"),
        (CLEAN + ",bank,yes\n", "line 10, the rater is empty"),
        (CLEAN + "Kit,bank, outage,yes\n", "line 10, there are 4 cells under 3 columns"),
        (CLEAN + 'Kit,"bank,yes\n', "line 10, a quotation mark is never closed"),
        (CLEAN.replace("choice", "verdict"), "no column named choice"),
        (CLEAN.replace("choice", "choice,Choice"), "two columns named choice"),
        (gzip.compress(CLEAN.encode(), mtime=0), "Save the votes as CSV"),
        ("", "no column named rater"),
        (CLEAN + "".join(f"Kit,{n},{n}\n" for n in range(99)), "101 different choices"),
        (CLEAN + "".join(f"{n},tram,no\n" for n in range(999)), "1,001 raters"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_fault_is_named(run, content, message):
    with pytest.raises(CommandError, match=message):
        run(content)


def test_too_many_rows(run, monkeypatch):
    monkeypatch.setattr(votefiles, "MAX_ROWS", 7)
    with pytest.raises(CommandError, match="more than 7 rows"):
        run(CLEAN)


def test_what_is_undefined_is_null_with_a_reason(run):
    found = run(CLEAN.replace("no", "yes"), "--json")
    assert found["pairs"][0]["kappa"] is found["mean_kappa"] is found["fleiss_kappa"] is None
    assert "0/0" in found["reasons"]["krippendorff_alpha"]
