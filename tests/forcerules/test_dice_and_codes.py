import pytest

from forcerules.d6.codes import Code, Damage
from forcerules.dice import TypedDice
from forcerules.refusal import Refusal
from tests.books import stored


@pytest.mark.parametrize("text", ["3D+1", " 3d + 1 ", "3d6+1", "３Ｄ＋１"])
def test_a_code_is_read_however_it_is_typed(text):
    assert Code.parse(text) == Code(3, 1)


@pytest.mark.parametrize("text", ["", "D", "3", "3D-1", "3D+", "51D", "3D+100"])
def test_what_is_no_code_is_refused(text):
    with pytest.raises(Refusal, match="die code"):
        Code.parse(text)


@pytest.mark.parametrize("text", ["4D", "STR", "STR+2", "STR+1D+2"])
def test_damage_prints_as_it_was_typed(text):
    assert str(Damage.parse(text)) == text


@pytest.mark.parametrize(
    ("text", "faces"), [("426", "4 2 6"), ("4, 2+6", "4 2 6"), ("ll d,DD", "LL D DD"), ("", "")]
)
def test_typed_faces_need_no_particular_separator(text, faces):
    assert list(TypedDice.read(text).left) == faces.split()


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ([], "more than the 0 dice"),
        ([3], "more than the 1 die"),
        ([3, 6], "rolled again"),
        ([3, 7], "“7” is not on this die"),
        ([3, "L"], "“L” is not on this die"),
        ([6, 3, 3], "takes 2 dice, but you typed 3"),
    ],
)
def test_wrong_typed_dice_are_refused(d6, dice, why):
    ana = d6.add("Ana")
    before = stored(d6)
    with pytest.raises(Refusal, match=why):
        d6.act("roll", ana, trait="search", dice=dice)
    assert stored(d6) == before


def test_an_entry_says_whose_dice_they_were(d6):
    ana = d6.add("Ana")
    assert d6.act("roll", ana, trait="search", dice=[2, 3]).typed
    assert not d6.act("roll", ana, trait="search").typed
