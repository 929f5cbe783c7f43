"""One small game in German and in Russian, each with a spreadsheet as Excel saves it there."""

from typing import NamedTuple

_TOML = """
format = 2
id = "tongue"
title = "{0.table}"
inputs.might = {{ label = "{0.value}", default = 2 }}
[tables.arms]
label = "{0.table}"
singular = "{0.singular}"
inputs.harm = {{ label = "{0.column}", default = 1 }}
catalog.first = {{ name = "{0.first_entry}", harm = 2 }}
"""


class Language(NamedTuple):
    code_page: str
    value: str
    table: str
    singular: str
    column: str
    column_query: str
    new_column: str
    first_entry: str
    entry: str
    description: str
    description_query: str

    @property
    def toml(self):
        return _TOML.format(self)

    @property
    def csv(self):
        header = f"Name;{self.column};Description;{self.new_column}"
        return f"{header}\r\n{self.first_entry};3;;1\r\n{self.entry};4;{self.description};2\r\n"


GAMES = {
    "german": Language(
        code_page="cp1252",
        value="Stärke",
        table="Waffen",
        singular="Waffe",
        column="Stoßschaden",
        column_query="stossschaden",
        new_column="Größe",
        first_entry="Sørens Knüppel",
        entry="Bjørns Degen",
        description="Leichter als eine Épée.",
        description_query="epee bjorn",
    ),
    "russian": Language(
        code_page="cp1251",
        value="Сила",
        table="Оружие",
        singular="Клинок",
        column="Урон",
        column_query="uron",
        new_column="Размер",
        first_entry="Дубина",
        entry="Меч",
        description="Тяжёлый и очень острый клинок.",
        description_query="ТЯЖЕЛЫЙ меч",
    ),
}
