"""A model's file as it is written: SQLMesh keeps neither its layout nor its properties."""

import re

from sqlglot import Dialect, TokenType
from sqlmesh.core import constants
from sqlmesh.utils.metaprogramming import SqlValue

_JINJA = re.compile(r"(?is)JINJA_(?:QUERY|STATEMENT)_BEGIN\s*;.*?JINJA_END")
_OPENS = (TokenType.L_PAREN, TokenType.L_BRACKET, TokenType.L_BRACE)
_CLOSES = (TokenType.R_PAREN, TokenType.R_BRACKET, TokenType.R_BRACE)


class Obstacle(Exception):
    """Why a model stays as it is. The text follows the word "since"."""


def stored_values(model, *keys):
    """The variables that SQLMesh keeps with a model."""
    found = {}
    for key in keys:
        if key in model.python_env:
            # As SQLMesh itself reads them.
            found.update(eval(model.python_env[key].payload, {"SqlValue": SqlValue}))
    return found


def _split(tokens, separator):
    """The runs of tokens between the separators that stand outside all brackets."""
    runs, depth = [([], None)], 0
    for token in tokens:
        depth += (token.token_type in _OPENS) - (token.token_type in _CLOSES)
        if token.token_type == separator and depth == 0:
            runs[-1] = (runs[-1][0], token)
            runs.append(([], None))
        else:
            runs[-1][0].append(token)
    return runs


class ModelFile:
    def __init__(self, project, model):
        text = project.text(model._path)
        # Jinja is no SQL, so a word of the same length stands in for each block.
        masked = _JINJA.sub(lambda block: "j" * len(block[0]), text)
        runs = _split(Dialect.get_or_raise(model.dialect).tokenize(masked), TokenType.SEMICOLON)
        block = runs[0][0][2:-1]
        self.properties = {
            entry[0].text.lower(): text[entry[0].end + 1 : entry[-1].end + 1].strip()
            for entry, _ in _split(block, TokenType.COMMA)
            if entry
        }
        statements, defined, in_audit = [], set(), False
        for (_, before), (tokens, after) in zip(runs, runs[1:]):
            words = [token.text.lower() for token in tokens[:4]]
            opens_audit = words[:2] == ["audit", "("]
            if words[:2] == ["@", "def"]:
                defined.add(words[3])
            elif tokens and not (opens_audit or in_audit):
                written = text[before.end + 1 : after.start if after else len(text)]
                statements.append(re.sub(r"\A\s*\n", "", written).rstrip())
            in_audit = opens_audit
        blueprint = stored_values(model, constants.SQLMESH_BLUEPRINT_VARS, constants.SQLMESH_BLUEPRINT_VARS_METADATA)
        #: The variables that exist only in this file.
        self.local = defined | set(blueprint)
        own = [statement for statement in model.pre_statements if statement.key != "macrodef"]
        at = len(own) - len(project.defaults.pre_statements or [])
        self.before, self.query, self.after = statements[:at], "".join(statements[at : at + 1]), statements[at + 1 :]
        if model.is_seed and not re.search(r"(?i)@insert_seed", self.query):
            self.after = statements[at:]

    def portable(self, text, what):
        """The text, if it means the same in a generated file."""
        if "@" in text or "{{" in text:
            for name in sorted(self.local & set(re.findall(r"\w+", text.lower()))):
                raise Obstacle(f"{what} uses {name}, a variable of its own file")
        return text
