"""A GM's screen for tests."""

from pathlib import Path

from pyrules import Sheet, encounter

DUEL = Sheet.new(Path(__file__).with_name("duel.toml")).character


class Screen:
    """Creatures of one game, known by their names."""

    def __init__(self, names="ABCD", like=DUEL):
        self.party, self.library, self.like = encounter.new_party(), {}, like
        for name in names:
            self.add(name)

    def do(self, do, **action):
        self.result = encounter.act(self.party, {"do": do, **action}, self.library)
        self.party = encounter.checked(self.result.party)
        self.library |= self.result.library
        return self.result.label

    def add(self, name, count=1, rows=(), **totals):
        block = {"name": name, "totals": totals, "rows": list(rows)}
        return self.do("add_creatures", like=self.like, block=block, count=count)

    def move(self, names, path, **answers):
        action = {"do": "move", "path": path, "answers": answers}
        return self.do("together", ids=[self.id(name) for name in names], action=action)

    def give(self, names, id="slowed", **keys):
        modifier = {"label": "Slowed", "to": "speed", "add": -2, **keys}
        action = {"do": "modifier", "id": id, "modifier": modifier}
        return self.do("together", ids=[self.id(name) for name in names], action=action)

    def turns(self, count):
        return "".join(self.do("next_turn") and self.name(self.party["turn"]) for _ in range(count))

    def name(self, id):
        return self.party["members"][id]["character"]["name"]

    def id(self, name):
        return next(id for id in self.party["order"] if self.name(id) == name)

    def __getitem__(self, name):
        return Sheet(self.party["members"][self.id(name)]["character"])

    @property
    def order(self):
        return [self.name(id) for id in self.party["order"]]
