"""What SQLite and PostgreSQL must do alike."""

from campaigns.models import Current


def test_json_comes_back_as_it_was_written(d6):
    tracks = {"zeta": 1e22, "a": "NUL \0 within", "longer": {"b": None, "a": []}}
    Current.objects.create(campaign=d6.campaign, subject="anyone", tracks=tracks)
    assert repr(Current.objects.get(subject="anyone").tracks) == repr(tracks)
