import json

from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.imports.files import ODD_TABLE
from tests.installs import get

PATIENCE = {"timeout": 60_000}
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "odd.csv"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_drop_map_read_the_receipt_and_undo(demo_install, page, new_page):
    site = demo_install.serve()
    site.create_admin(page)
    page.goto(f"{site.url}/collections")
    assert_accessible(page)
    page.evaluate(DROP, ODD_TABLE + "cy,Too,many,cells\n")
    page.get_by_label("Dry run").check()
    page.get_by_role("button", name="Upload").click()

    expect(page.get_by_role("cell", name="Fog over the bay again")).to_be_visible(**PATIENCE)
    assert_accessible(page)
    page.get_by_label("Followers").select_option(label="Fans")
    page.get_by_role("button", name="Check the file").click()

    expect(page.locator(".sum dd")).to_have_text(["3", "2", "0", "0", "1"], **PATIENCE)
    assert_accessible(page)
    page.get_by_label("Who ann · bob").check()
    page.get_by_role("button", name="Load the file").click()
    expect(page.get_by_role("link", name="Sum up")).to_be_visible(**PATIENCE)
    (tweet,) = json.load(get(f"{site.url}/api/search", q="ferry", collection="odd"))["results"]
    assert (tweet["followers"], tweet["extra"]) == (1200, {"Who": "ann"})

    page.get_by_role("link", name="Undo").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("as it would be without this file")).to_be_visible(**PATIENCE)
    page.get_by_role("link", name="odd", exact=True).click()
    assert_accessible(page)

    plain = new_page(java_script_enabled=False, storage_state=page.context.storage_state())
    plain.goto(page.url)
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"Calm at last"}
    plain.get_by_label("Drop files here").set_input_files(file)
    plain.get_by_role("button", name="Upload").click()
    expect(plain.locator(".sum dd")).to_have_text(["1", "1", "0", "0", "0"], **PATIENCE)

    page.reload()
    files = [file | {"name": f"{n}.txt", "buffer": f"Tide at {n} metres".encode()} for n in (1, 2)]
    page.get_by_label("Drop files here").set_input_files(files)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator(".sum dd")).to_have_text(["2", "2", "0", "0", "0"], **PATIENCE)
    page.get_by_role("link", name="odd", exact=True).click()
    expect(page.locator("#sizes")).to_have_text("3 tweets", **PATIENCE)

    chooser = page.get_by_label("Drop files here")
    chooser.set_input_files([file | {"name": f"{n}.txt"} for n in range(101)])
    assert "100 files" in chooser.evaluate("input => input.validationMessage")
