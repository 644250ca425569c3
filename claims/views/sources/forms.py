"""The forms of the pages for sources and names."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet

from claims.dating.said import Said
from claims.english.names import stem
from claims.errors import ConflictError, InputError, MemorywebError
from claims.models import Alias, Preferences, Project, Subject
from claims.rulings.renames import LONGEST_NAME
from claims.sources.chat import read_said
from claims.sources.limits import MB, in_megabytes

MOST_UPLOAD_BYTES = 500 * MB
MOST_UPLOAD_FILES = 100
TOO_MUCH = (
    f"One drop can hold {MOST_UPLOAD_FILES} files and {in_megabytes(MOST_UPLOAD_BYTES)}. "
    "For more, add the folder by its path."
)


class OneField(forms.Form):
    """A form of one field, beside which a refusal of its action is shown."""

    status = 400  # of the page that shows it refused

    def __init__(self, data: Any = None, files: Any = None, initial: Any = None) -> None:
        super().__init__(data, files, auto_id="%s", initial=initial)

    def submit(self, action: Callable[[Any], object]) -> bool:
        """Call the action with the field's value, if that is valid. True if it was done."""
        if not self.is_valid():
            return False
        (name,) = self.fields
        try:
            action(self.cleaned_data[name])
        except (InputError, ConflictError) as refusal:
            self.refuse(refusal)
        return not self.errors

    def refuse(self, refusal: MemorywebError) -> None:
        self.status = 409 if isinstance(refusal, ConflictError) else 400
        self.add_error(next(iter(self.fields)), str(refusal))


class FolderForm(OneField):
    path = forms.CharField(
        max_length=4096,
        error_messages={"required": "Give the folder's full path, such as ~/notes."},
        widget=forms.TextInput(
            {
                "class": "grow",
                "aria-label": "Folder path",
                "placeholder": "~/notes",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class DropForm(OneField):
    # Django takes declared fields off the class, so this one does not hide `Form.files`.
    files = forms.Field(  # type: ignore[assignment]
        error_messages={"required": "Choose at least one file."},
        widget=_FilesInput(
            {
                "data-limit": MOST_UPLOAD_BYTES,
                "data-most-files": MOST_UPLOAD_FILES,
                "data-too-much": TOO_MUCH,
            }
        ),
    )

    def clean_files(self) -> "list[UploadedFile[bytes]]":
        files: list[UploadedFile[bytes]] = self.cleaned_data["files"]
        if len(files) > MOST_UPLOAD_FILES or sum(f.size or 0 for f in files) > MOST_UPLOAD_BYTES:
            raise forms.ValidationError(TOO_MUCH)
        return files


class ImportForm(OneField):
    file = forms.FileField(
        error_messages={"required": "Choose a file to import."},
        widget=forms.FileInput({"id": "import-file", "class": "grow"}),
    )

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MOST_UPLOAD_BYTES:
            limit = in_megabytes(MOST_UPLOAD_BYTES)
            raise forms.ValidationError(
                f"{file.name} is over {limit}. Use `memoryweb import FILE`."
            )
        return file


class DateForm(OneField):
    said = forms.CharField(
        max_length=100,
        error_messages={"required": "Give a date, such as 2026-10-14."},
        widget=forms.TextInput({"class": "grow", "placeholder": "14 October 2026"}),
    )

    def clean_said(self) -> Said | None:
        try:
            return read_said(self.cleaned_data["said"], Preferences.load().conventions)
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None


class RenameForm(OneField):
    name = forms.CharField(
        max_length=LONGEST_NAME,
        error_messages={"required": "Give a name."},
        widget=forms.TextInput({"class": "grow", "aria-label": "Name"}),
    )


class _ProjectField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, project: Project) -> str:
        return f"{project.name} ({project.root})"


class MergeProjectForm(OneField):
    def __init__(self, others: QuerySet[Project], data: Any = None) -> None:
        super().__init__(data)
        refusal = "Choose the project to merge this one into."
        self.fields["into"] = _ProjectField(
            others,
            empty_label="Choose a project",
            error_messages={"required": refusal, "invalid_choice": refusal},
            widget=forms.Select({"class": "grow"}),
        )


class MergeSubjectForm(OneField):
    subject = forms.CharField(
        max_length=LONGEST_NAME, error_messages={"required": "Name the subject to merge into."}
    )

    def clean_subject(self) -> Subject:
        name, aliases = self.cleaned_data["subject"], Alias.objects.all()
        alias = aliases.filter(name=name).first() or aliases.filter(stem=stem(name)).first()
        if alias is None:
            raise forms.ValidationError(f"There is no subject named {name!r}.")
        return alias.subject
