"""Each template plays as it says. Chances are counted here by brute force, or known by hand."""

from fractions import Fraction

import pytest

from pyrules import Sheet
from tests.games.templates.playing import (
    counted,
    follow,
    possible,
    said,
    sample_of,
    template,
    throw,
)


def of_class(id, level):
    classes, weapons = {"mine": {"entry": id, "level": level}}, {"hook": {"entry": "lamp_hook"}}
    return Sheet.new(template("classes"), might=2, classes=classes, weapons=weapons)


class TestClasses:
    @pytest.mark.parametrize(("id", "critical_from"), [("warden", 20), ("prowler", 19)])
    def test_an_attack_with_advantage_keeps_the_better_d20(self, id, critical_from):
        def outcome(*both):
            die = max(both)
            if die == 1 or die >= critical_from:
                return "fumble" if die == 1 else "critical"
            return "hit" if die + 2 + 2 >= 15 else "miss"

        keen = of_class(id, 1).move("advantage").sheet
        assert keen.outcomes("weapons.hook.attack", against=15) == counted(outcome, 20, 20)

    def test_advantage_cancels_with_disadvantage_and_lasts_one_roll(self):
        keen = of_class("warden", 1).move("advantage").sheet
        torn = keen.move("disadvantage").sheet
        assert torn.outcomes("might_check", against=13)["success"] == Fraction(1, 2)
        assert str(keen.move("might_check").sheet["might_check"]) == "1d20+2"

    def test_a_critical_doubles_the_dice_alone(self):
        hit = throw(of_class("warden", 1), "weapons.hook.damage", "5").sheet
        assert follow(hit, "critical", "7").roll.total == 5 + 7 + 2

    def test_levels_bring_features(self):
        damage = [str(of_class("warden", level)["weapons.hook.damage"]) for level in (2, 3)]
        assert damage == ["1d8+2", "1d8+4"]

    def test_casting_spends_a_slot_and_only_a_long_rest_restores_it(self):
        odile = sample_of("classes").move("take_damage", amount=12).sheet
        for spell in ("ember", "cinder_fan", "noon"):
            odile = odile.move(f"spells.{spell}-granted.cast").sheet
        pools = ("health", "sparks", "flames", "breathers")
        odile = throw(odile, "short_rest", "2").sheet
        assert [odile[each] for each in pools] == [16 - 12 + 2 + 3, 2, 1, 2]
        odile = odile.move("long_rest").sheet
        assert [odile[each] for each in pools] == [16, 3, 2, 3]


class TestMoves:
    def test_three_bands(self):
        chances = sample_of("moves").outcomes("slip_past")
        assert list(chances.values()) == [Fraction(ways, 36) for ways in (10, 16, 10)]

    def test_a_miss_marks_a_lesson(self):
        pim = sample_of("moves")
        assert [throw(pim, "slip_past", dice).sheet["lessons"] for dice in ("2 3", "3 3")] == [3, 2]

    def test_a_lead_helps_the_next_roll_alone(self):
        led = throw(sample_of("moves"), "read_the_signs", "4 4").sheet
        second = throw(led, "win_over", "3 3")
        assert (second.outcome, throw(second.sheet, "win_over", "3 3").outcome) == (
            "partial",
            "miss",
        )

    def test_a_clock_fills_and_says_so(self):
        pim = sample_of("moves")
        for _ in range(5):
            pim = pim.move("tea_break").sheet
        assert pim["clocks.thaw.filled"] == 6
        assert [state.text for state in pim.states()] == ["A clock is full"]


class TestRollUnder:
    def test_a_save_is_at_or_under(self):
        assert sample_of("roll-under").outcomes("stats.brawn.save")["caught"] == 1 - Fraction(9, 20)

    def test_a_hit_passes_armor_then_guard_then_brawn(self):
        nan = sample_of("roll-under").move("take_a_hit", damage=8).sheet
        assert (nan["guard"], nan["stats.brawn.score"]) == (0, 9 - (8 - 1 - 4))

    def test_a_find_is_the_catalogs_and_takes_a_slot(self):
        nan = sample_of("roll-under")
        found = throw(nan, "dig", "6 6", "1").sheet
        assert found["load"] == nan["load"] + 1 == 5
        assert "singing_shell" in {
            row["entry"] for row in found.character["values"]["gear"].values()
        }


class TestPercentile:
    @pytest.mark.parametrize("extra", [-2, -1, 0, 1, 2])
    def test_degrees_with_bonus_and_penalty_dice(self, extra):
        def outcome(units, *tens):
            results = [(ten - 1) * 10 + units for ten in tens]
            roll = min(results) if extra > 0 else max(results)
            bands = {"superb": 10, "fine": 25, "success": 50, "failure": 99, "disaster": 100}
            return next(id for id, most in bands.items() if roll <= most)

        chances = sample_of("percentile").outcomes("skills.persuade.test", bonus=extra)
        assert chances == counted(outcome, *[10] * (2 + abs(extra)))

    def test_only_a_rolled_success_may_improve_a_skill(self):
        agnes = sample_of("percentile")
        bought = throw(agnes, "skills.persuade.test", "57").sheet.follow("spend_luck")
        assert (bought.outcome, bought.sheet["luck"]) == ("success", 30 - 7)
        assert not bought.sheet["skills.persuade.used"]
        used = throw(agnes, "skills.persuade.test", "37").sheet
        assert used["skills.persuade.used"]
        grown = throw(used, "skills.persuade.improve", "51", "6").sheet
        assert (grown["skills.persuade.rating"], grown["skills.persuade.used"]) == (56, False)
        assert throw(used, "skills.persuade.improve", "50").sheet["skills.persuade.rating"] == 50


class TestStepDice:
    def test_the_better_of_two_compounding_dice(self):
        chances = sample_of("step-dice").outcomes("traits.fight.check")
        raises = chances["one_raise"] + chances["two_raises"]
        assert (raises + chances["success"], raises) == (Fraction(13, 16), Fraction(71, 288))
        assert chances["blunder"] == Fraction(1, 48)

    def test_a_token_rerolls_anything_but_two_ones(self):
        juno = sample_of("step-dice")
        assert throw(juno, "traits.fight.check", "1 1").sheet.follow_ups() == {}
        again = follow(throw(juno, "traits.fight.check", "2 3").sheet, "spend_token", "5 1")
        assert (again.outcome, again.sheet["tokens"]) == ("success", 3)

    @pytest.mark.parametrize(
        ("hits", "wounds", "reeling"),
        [([4], 0, False), ([5], 0, True), ([5, 5], 1, True), ([13], 2, True)],
    )
    def test_each_raise_over_toughness_wounds(self, hits, wounds, reeling):
        juno = sample_of("step-dice")
        for damage in hits:
            juno = juno.move("take_a_hit", damage=damage).sheet
        assert (juno["wounds"], juno["reeling"]) == (wounds, reeling)


class TestPushedPool:
    def test_a_six_among_seven_dice_and_after_a_push(self):
        sunniva = sample_of("pushed-pool")
        assert sunniva.outcomes("skills.fight.test")["failure"] == Fraction(5, 6) ** 7
        pushed = sunniva.outcomes("skills.fight.test", follow_up="push")
        locking, free = Fraction(1, 6) + Fraction(4, 6) * Fraction(5, 6), Fraction(5, 6) ** 2
        assert pushed["failure"] == locking**5 * free**2

    def test_ones_cost_only_when_pushed(self):
        failed = throw(sample_of("pushed-pool"), "skills.fight.test", "1 2 3", "1 4", "1 5").sheet
        assert (failed["attributes.muscle.left"], failed["skills.fight.pool"]) == (3, 7)
        pushed = follow(failed, "push", "1 6", "1 1", "3")
        paid = [pushed.sheet[f"gear.{item}.wear"] for item in ("axe", "bow")]
        assert (pushed.outcome, pushed.sheet["attributes.muscle.left"], paid) == (
            "success",
            1,
            [1, 0],
        )
        assert pushed.sheet.move("camp").sheet["skills.fight.pool"] == 7


class TestChallenge:
    def test_an_action_die_beats_both_one_or_neither(self):
        chances = sample_of("challenge").outcomes("grit_roll")
        assert list(chances.values()) == [Fraction(ways, 600) for ways in (139, 262, 199)]

    def test_wind_is_burned_only_where_it_helps(self):
        kesh = sample_of("challenge")
        assert throw(kesh, "grit_roll", "1", "7 9").sheet.follow_ups() == {}
        burned = throw(kesh, "grit_roll", "1", "5 9").sheet.follow("burn")
        assert (burned.outcome, burned.roll.total, burned.sheet["wind"]) == ("scrape", 7, 2)

    def test_a_trouble_takes_its_toll_unless_wind_is_burned(self):
        hurt = throw(sample_of("challenge"), "grit_roll", "1", "5 9", "2").sheet
        assert (hurt["health"], hurt.follow("burn").sheet["health"]) == (2, 3)

    def test_a_track_is_finished_by_its_boxes(self):
        def outcome(*challenge):
            return ("setback", "scrape", "triumph")[sum(die < 8 for die in challenge)]

        kesh = sample_of("challenge").move("tracks.flats.mark").sheet
        assert kesh.outcomes("tracks.flats.finish") == counted(outcome, 10, 10)
        assert "tracks.flats.ticks" not in throw(kesh, "tracks.flats.finish", "1 9").sheet.values()

    def test_oracles(self):
        kesh = sample_of("challenge")
        assert kesh.outcomes("ask", odds="likely")["yes"] == Fraction(3, 4)
        assert "A locked well. A toll keeper" in said(throw(kesh, "horizon", "10", "4", "3"))


class TestFate:
    def test_four_dice_against_a_difficulty(self):
        def outcome(*dice):
            over = sum(die - 2 for die in dice) + 3 - 2
            return "failure" if over < 0 else ("tie", "success", "success", "ovation")[min(over, 3)]

        chances = sample_of("fate").outcomes("skills.bluster.act")
        assert possible(chances) == counted(outcome, 3, 3, 3, 3)

    def test_invoking_spends_openings_before_applause_and_climbs_the_ladder(self):
        orsino = sample_of("fate").what_if(openings=1)
        once = throw(orsino, "skills.fence.act", "- - 0 0").sheet.follow("invoke").sheet
        assert (once["openings"], once["applause"]) == (0, 3)
        twice = once.follow("invoke")
        assert (twice.outcome, twice.sheet["applause"]) == ("success", 2)
        assert "Polished" in said(twice)

    @pytest.mark.parametrize(("hit", "out"), [(4, False), (5, True)])
    def test_a_hit_is_absorbed_whole_or_takes_you_out(self, hit, out):
        answers = {"hit": hit, "box": "two", "slot": "passing", "words": "A limp"}
        hurt = sample_of("fate").move("take_a_hit", **answers).sheet
        assert (hurt["out"], hurt["stress.two.ticked"]) == (out, True)
        later = hurt.move("end_scene").sheet
        assert (later["stress.two.ticked"], later["consequences.passing.aspect"]) == (
            False,
            "A limp",
        )
