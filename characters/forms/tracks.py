"""The form behind every edit of tracks and prose."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from characters.forms.fields import field_for
from characters.models import Character
from characters.sheets import Sheet
from forcerules.draft import Subject
from forcerules.tracks import definition


class TracksForm(forms.Form):
    """Each field posts the value that it opened with, so saving never undoes what play did meanwhile."""

    use_required_attribute = False
    why = forms.CharField(label="Reason (optional)", max_length=300, required=False)

    def __init__(self, subject: Subject, data: Mapping[str, Any] | None = None, *, new: bool = False) -> None:
        super().__init__(data, label_suffix="")
        self.subject, self.new = subject, new
        self.tracks: list[str] = []
        self.prose: list[str] = []
        self.texts: list[forms.BoundField] = []  # long prose, where a form shows any

    def add_tracks(self, tracks: Iterable[str], **options: Any) -> list[forms.BoundField]:
        added = []
        for track in tracks:
            found = definition(type(self.subject), track)
            given = {
                "initial": found.read(self.subject, track),
                "show_hidden_initial": not self.new,
            } | options
            self.fields[track] = field_for(found, track, **given)
            self.tracks.append(track)
            added.append(self[track])
        return added

    def add_prose(self, prose: Mapping[str, str]) -> list[forms.BoundField]:
        for name, field in forms.fields_for_model(Character, list(prose)).items():
            field.initial, field.show_hidden_initial = prose[name], not self.new
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 4
            self.fields[name] = field
            self.prose.append(name)
        return [self[name] for name in prose]

    @property
    def reason(self) -> str:
        return str(self.cleaned_data["why"])

    def seen(self, name: str) -> str:
        return plain(self.data.get(self.add_initial_prefix(name), ""))

    def was_changed(self, name: str) -> bool:
        if self.new:
            return True
        if name in self.prose:
            return self.seen(name) != plain(self.cleaned_data[name])
        return name in self.changed_data

    def sheet(self) -> Sheet:
        prose = [name for name in self.prose if self.was_changed(name)]
        return Sheet(
            prose={name: plain(self.cleaned_data[name]) for name in prose},
            values={track: self.cleaned_data[track] for track in self.tracks if self.was_changed(track)},
            prose_seen={name: self.seen(name) for name in prose},
        )


def plain(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
