"""What the results and the report say of state, memory and further properties."""

from sequences import sequence_file, step
from stored_results import check, described, document, instruction, parsed, stored

from isecheck.readers.results import read_results
from isecheck.writers.report import write_chapters, write_report


def page_of(folder, *documents):
    write_report(read_results(stored(folder, *documents)), folder / "report.html")
    return parsed((folder / "report.html").read_text(encoding="utf-8"))


def test_from_a_failed_sequence_to_the_page_the_chapter_and_junit(isecheck, tmp_path):
    steps = [step("xpair", "xpair.load", 8, loads=(1, 2)), step("xpair", "xpair.store", 16)]
    path = sequence_file(tmp_path, "xpair", steps)
    path.write_text(path.read_text().replace("store 0x00000014", "store 0x00000018"))
    assert isecheck("replay", "xpair", path).status == 1
    assert isecheck("report", "--asciidoc", "chapters", "--junit", "junit.xml").status == 1

    page = parsed((tmp_path / "out/report.html").read_text(encoding="utf-8"))
    sequence = "xpair.load a1 rs1 = 0x00000008 xpair.store a1 rs1 = 0x00000010"
    for part in (sequence, "access 2 differs", "store 0x00000002 at 0x00000018"):
        assert part in page.one("findings").text
        assert part in " ".join((tmp_path / "junit.xml").read_text().split())
    designs = page.one("designs").text
    assert "pairvector(2, bits(32))0x00000000 0x00000000" in designs and sequence in designs
    assert designs.count("May access memory.") == 2
    assert "at a context switch" in page.one("caveats").text

    chapter = (tmp_path / "chapters/xpair.adoc").read_text()
    assert "|pair |vector(2, bits(32)) |0x00000000 0x00000000" in chapter
    assert chapter.count("It may access memory.") == 2


def test_a_property_that_did_not_run_makes_the_proof_partial(tmp_path):
    proofs, ises = [check(), check("decode")], {"mine": described(properties=["round-trip"])}
    lacking = document(*proofs, ises=ises)
    page = page_of(tmp_path, lacking)
    assert "partial" in page.matrix["mine"]["Proof"]
    assert "The proof of round-trip, which the manifest asks for" in page.one("designs").text
    (chapter,) = write_chapters(read_results(stored(tmp_path, lacking)), tmp_path)
    assert "The proof of round-trip did not run" in chapter.read_text()

    whole = document(*proofs, check("round-trip"), ises=ises)
    assert "proved" in page_of(tmp_path, whole).matrix["mine"]["Proof"]
    (chapter,) = write_chapters(read_results(stored(tmp_path, whole)), tmp_path)
    assert "The proof of round-trip: proved" in chapter.read_text()


def test_an_instruction_from_one_file_collides_only_with_state(tmp_path):
    def collisions(**keys):
        ises = {"mine": described(instruction("shared"), **keys), "other": described(instruction("shared"))}
        return page_of(tmp_path, document(check(), check(ise="other"), ises=ises)).one("collisions").text

    assert "shared" in collisions(memory=True)
    assert "shared" not in collisions()
