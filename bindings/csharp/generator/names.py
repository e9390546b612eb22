"""What the headers' names are called in C#, and how comments are written."""

import os
import re
import textwrap
from xml.sax.saxutils import escape

# Where the plain name is too vague, or is taken by System or UnityEngine.
RENAMED = {
    "wary_around": "PlaceAround",
    "wary_attribute": "ActorAttribute",
    "wary_axis": "UpAxis",
    "wary_change": "StageChange",
    "wary_event": "PerceptionEvent",
    "wary_event_type": "PerceptionEventType",
    "wary_form": "DrawForm",
    "wary_format": "TextFormat",
    "wary_generator": "PlaceGenerator",
    "wary_method": "SelectorMethod",
    "wary_need": "SaveNeed",
    "wary_pose": "ActorPose",
    "wary_progress": "ScenarioProgress",
    "wary_property": "ActorProperty",
    "wary_ray": "RayQuery",
    "wary_status_code": "Status",
    "wary_value": "Fact",
    "wary_value_type": "FactType",
    "wary_warning": "ProfileWarning",
}
KEYWORDS = {"base", "checked", "default", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


def pascal(name):
    return "".join(word.capitalize() for word in name.split("_"))


def type_name(name):
    return RENAMED.get(name) or pascal(name.removeprefix("wary_"))


def identifier(name):
    return "@" + name if name in KEYWORDS else name


def member_name(enum, constant):
    """WARY_REASON_RANGE is Reason.Range."""
    shared = os.path.commonprefix([member.name.split("_")[:-1] for member in enum.members])
    words = constant.name.split("_")[len(shared) :]
    return pascal("_".join(shared[-1:] + words if words[0].isdigit() else words))


def indent(lines):
    return ["    " + line if line else line for line in lines]


def block(head, lines):
    return [head, "{", *indent(lines), "}"]


def spaced(groups):
    """Joins groups of lines, with a blank line between them."""
    return [line for group in groups if group for line in ["", *group]][1:]


class Comments:
    """Turns the headers' comments into XML documentation that uses the C# names."""

    def __init__(self, api):
        self.words = {"WARY_UNSET": "null", "NULL": "null", "WARY_UNLIMITED": "infinity"}
        for enum in api.all("enum"):
            name = self.words["enum " + enum.name] = type_name(enum.name)
            self.words.update({member.name: f"{name}.{member_name(enum, member)}" for member in enum.members})

    def summary(self, text):
        text = re.sub(r"^(flag|(a sum of )?enum \w+)($|[:;,] )", "", text)
        text = re.sub(r"enum \w+|\w+", lambda word: self.words.get(word[0], word[0]), text)
        text = re.sub(r"`(\w+)`", lambda word: f"<c>{pascal(word[1])}</c>", escape(text))
        if not text:
            return []
        text = f"<summary>{text[0].upper()}{text[1:].rstrip('.')}.</summary>"
        return ["/// " + line for line in textwrap.wrap(text, 108)]
