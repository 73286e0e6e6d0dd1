"""JUnit XML, which CI services show as a list of tests."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree import ElementTree

_ELEMENTS = {"fail": "failure", "blocked": "error", "not_applicable": "skipped"}
_COUNTS = {"fail": "failures", "blocked": "errors", "not_applicable": "skipped"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Checks = Iterable[Mapping[str, Any]]


def encode_junit(name: str, suites: Mapping[str, Checks]) -> bytes:
    """Give a test case for each check, from its `name`, `status`, `reason` and any `seconds`."""
    root = ElementTree.Element("testsuites", name=name)
    root.extend([_test_suite(_text(title), checks) for title, checks in suites.items()])
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _test_suite(name: str, checks: Checks) -> ElementTree.Element:
    element, statuses = ElementTree.Element("testsuite", name=name), []
    for check in checks:
        case = ElementTree.SubElement(element, "testcase", classname=name)
        case.set("name", _text(check["name"]))
        if "seconds" in check:
            case.set("time", str(check["seconds"]))
        statuses.append(check["status"])
        if tag := _ELEMENTS.get(check["status"]):
            ElementTree.SubElement(case, tag, message=_text(check["reason"]))
    element.set("tests", str(len(statuses)))
    for status, attribute in _COUNTS.items():
        element.set(attribute, str(statuses.count(status)))
    return element


def _text(text: str) -> str:
    return _NOT_XML.sub("?", text)
