"""`export udb`. Upstream's schemas come from the checkout that ISECHECK_RISCV_UNIFIED_DB names."""

import json
import random

import jsonschema
import pytest
import referencing
import yaml
from exports import MIXER, checkout, copy_of_mixer, edit, exported
from folders import TEST_DATA

from isecheck.backends import sail
from isecheck.flows.export import udb
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import ABI_NAMES

ISES = ["ascon", "crisax-atomic", "eliminate", "xbutterfly", str(TEST_DATA / "guards"), str(MIXER)]


def documents(ise, folder):
    return [yaml.safe_load(path.read_text()) for path in udb.export(load_ise(ise), folder)]


def disassembled(document, word):
    """As the database defines its keys. None if the word is not the instruction's."""
    bits, values = f"{word:032b}", {}
    if any(wanted not in ("-", bit) for wanted, bit in zip(document["encoding"]["match"], bits, strict=True)):
        return None
    for variable in document["encoding"]["variables"]:
        spans = [[int(end) for end in span.split("-")] for span in str(variable["location"]).split("|")]
        text = "".join(bits[31 - span[0] : 32 - span[-1]] for span in spans)
        if int(text, 2) in variable.get("not", ()):
            return None
        value = int(text, 2) - (2 ** len(text) if variable.get("sign_extend") and text[0] == "1" else 0)
        is_register = variable["name"] in ("xd", "xs1", "xs2", "xs3")
        values[variable["name"]] = ABI_NAMES[value] if is_register else value << variable.get("left_shift", 0)
    operands = [str(values[name]) for name in document["assembly"].split(", ") if name]
    return f"{document['name']} {', '.join(operands)}".rstrip()


@pytest.mark.parametrize("ise", ISES, ids=lambda ise: ise.rpartition("/")[2])
def test_the_encodings_read_as_the_sail_does(tmp_path, ise):
    table, seeded = sail.table(load_ise(ise)), random.Random(1)
    for instruction, document in zip(table.instructions, documents(ise, tmp_path)[1:], strict=True):
        assert document["sail()"].split() == instruction.sail.split()
        for _ in range(200):
            word = seeded.getrandbits(32) & ~instruction.mask | instruction.match
            if instruction.variant_of(word):
                assert disassembled(document, word) == table.disassemble(word)
            elif "also matches reserved words" not in document["description"]:
                assert disassembled(document, word) is None


@pytest.mark.parametrize("ise", ISES, ids=lambda ise: ise.rpartition("/")[2])
def test_upstreams_schemas_accept_the_files(tmp_path, ise):
    folder = checkout("ISECHECK_RISCV_UNIFIED_DB") / "spec" / "schemas"
    schemas = {path.name: json.loads(path.read_text()) for path in folder.glob("*.json")}
    draft = referencing.jsonschema.DRAFT7
    registry = referencing.Registry().with_resources(
        (n, draft.create_resource(s)) for n, s in schemas.items()
    )
    for document in documents(ise, tmp_path):
        validator = jsonschema.Draft7Validator({"$ref": document["$schema"]}, registry=registry)
        validator.validate(document)
        assert not validator.is_valid(document | {"name": "Not_A_Name"})


def test_further_uses_of_rd_are_described(tmp_path):
    described = [document["description"] for document in documents("xbutterfly", tmp_path)[1:]]
    uses = [("also reads" in text, "also writes" in text) for text in described]
    assert uses == [(True, False), (False, True), (True, True)]


def test_names_and_comments_stay_text(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path)
    text = (ise / "mixer.sail").read_text()
    comment = "/*! yes: [no] #1\n Adds `rs1` <%= 1 %>. */\nfunction clause execute"
    (ise / "mixer.sail").write_text(text.replace("function clause execute", comment))
    edit(ise / "mixer.sail", '"mixer.low"', '"Mixer_Low"')
    out = exported(isecheck, tmp_path, "udb", ise) / "spec/custom/isa/xmymixer"
    assert yaml.safe_load((out / "ext/Xmymixer.yaml").read_text())["name"] == "Xmymixer"
    low = yaml.safe_load((out / "inst/Xmymixer/mixer.low.yaml").read_text())
    assert low["long_name"] == "yes&#58; &#91;no&#93; &#35;1"
    assert low["description"].startswith("Adds ``xs1`` &#60;&#37;")
    assert "Its mnemonic in the Sail is Mixer&#95;Low." in low["description"]
