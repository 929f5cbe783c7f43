"""Turn order and durations on random play, against a model that only keeps a log of turns."""

from random import Random

import pytest

from tests.encounter.screens import Screen


class Model:
    """A modifier is never counted down here. What it has left is read from the log."""

    def __init__(self, names):
        self.order, self.out = list(names), set()
        self.initiatives = {name: 90 - 10 * place for place, name in enumerate(names)}
        self.round, self.turn, self.acted = 1, names[0], set()
        self.log = {(1, names[0])}
        self.modifiers = {}
        """(bearer, id) → its rounds, and the round and the turn in which it was given."""

    def next_turn(self):
        while True:
            self.acted.add(self.turn)
            if self.acted >= set(self.order):
                self.round, self.acted = self.round + 1, set()
            self.begin(next(name for name in self.order if name not in self.acted))
            if self.turn not in self.out or self.out >= set(self.order):
                return

    def begin(self, name):
        self.turn = name
        self.acted.discard(name)
        self.log.add((self.round, name))

    def place(self, name, total):
        self.initiatives[name] = total
        self.order.sort(key=lambda each: -self.initiatives[each])

    def remove(self, name):
        """What began in their turn is timed by the turn after it, or by the end of the round."""
        successor = next(iter(self.order[self.order.index(name) + 1 :]), None)
        left = self.rounds_left()
        self.modifiers = {
            key: (left[key], began + rounds - left[key], successor)
            if giver == name
            else (rounds, began, giver)
            for key, (rounds, began, giver) in self.modifiers.items()
            if key in left and key[0] != name
        }
        self.order.remove(name)
        if self.turn == name:
            self.next_turn()

    def rounds_left(self):
        left = {}
        for key, (rounds, began, giver) in self.modifiers.items():
            later = range(began + 1, self.round + 1)
            passed = sum(round < self.round or (round, giver) in self.log for round in later)
            left[key] = rounds - passed
        return {key: rounds for key, rounds in left.items() if rounds > 0}


def rounds_left(screen):
    return {
        (name, id): modifier["rounds"]
        for name in screen.order
        for id, modifier in screen[name].character.get("modifiers", {}).items()
    }


def act_at_random(random, screen, model, serial):
    name = random.choice(model.order)
    kinds = ["next"] * 6 + ["modifier"] * 4 + ["initiative", "add", "remove", "fall", "give_turn"]
    match random.choice(kinds):
        case "next":
            screen.do("next_turn")
            model.next_turn()
        case "modifier":
            id, rounds = random.choice("xy"), random.randint(1, 3)
            screen.give([name], id, rounds=rounds)
            model.modifiers[name, id] = rounds, model.round, model.turn
        case "initiative" | "add" as kind:
            if kind == "add":
                screen.add(name := f"N{serial}")
                model.order.append(name)
            total = random.randrange(0, 100, 10)
            screen.do("initiative", id=screen.id(name), total=str(total))
            model.place(name, total)
        case "remove" if len(model.order) > 1:
            screen.do("remove", ids=[screen.id(name)])
            model.remove(name)
        case "fall":
            screen.move([name], "hurt", amount=-20 if name in model.out else 20)
            model.out ^= {name}
        case "give_turn":
            screen.do("give_turn", id=screen.id(name))
            model.begin(name)


@pytest.mark.parametrize("seed", range(25))
def test_turns_and_durations_follow_the_model(seed):
    random, screen, model = Random(seed), Screen("ABCD"), Model("ABCD")
    for name, total in model.initiatives.items():
        screen.do("initiative", id=screen.id(name), total=str(total))
    screen.do("start_fight")
    for serial in range(60):
        act_at_random(random, screen, model, serial)
        state = screen.order, screen.party["round"], screen.name(screen.party["turn"])
        assert state == (model.order, model.round, model.turn)
        assert rounds_left(screen) == model.rounds_left()
    screen.do("end_fight")
    assert rounds_left(screen) == model.rounds_left()
    assert "since" not in str(screen.party)
