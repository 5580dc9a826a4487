"""A codebook as a JSON file, which starts the same codebook in another collection."""

from typing import IO, Annotated, Self

import pydantic
from django.conf import settings
from django.core.exceptions import ValidationError
from pydantic import AfterValidator, BaseModel, Field

from summarizer.coding.model import MAX_EXAMPLES
from tweetsearch.codebooks.coding import Source, coded
from tweetsearch.codebooks.editing import Draft
from tweetsearch.codebooks.models import MAX_CODES, MAX_DEFINITION_LENGTH, Code, Codebook
from tweetsearch.codebooks.starting import as_query
from tweetsearch.corpus import records
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record

MAX_BYTES = 20 * 2**20

Text = Annotated[str, AfterValidator(lambda text: text.replace("\0", ""))]


class Example(BaseModel):
    """Its id and author are there so that a removal reaches it."""

    text: Annotated[Text, Field(max_length=records.MAX_TEXT_LENGTH)]
    id: Annotated[Text, Field(max_length=records.MAX_ID_LENGTH)] = ""
    author: Annotated[Text, Field(max_length=records.MAX_NAME_LENGTH)] | None = None


class PortableCode(BaseModel):
    name: Text
    definition: Annotated[Text, Field(max_length=MAX_DEFINITION_LENGTH)] = ""
    words: Text = ""
    examples: Annotated[list[Example], Field(max_length=MAX_EXAMPLES)] = []


class Portable(BaseModel):
    name: Text
    question: Annotated[Text, Field(max_length=MAX_DEFINITION_LENGTH)] = ""
    note: str = ""
    codes: Annotated[list[PortableCode], Field(max_length=MAX_CODES)]

    @classmethod
    def read(cls, stream: IO[bytes]) -> Self:
        if len(content := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise ValidationError(f"A codebook’s file may have at most {MAX_BYTES >> 20} MB.")
        try:
            return cls.model_validate_json(content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            raise ValidationError("It is not a codebook’s file, which is JSON in UTF-8.") from error
        except pydantic.ValidationError as error:
            fault = error.errors()[0]
            where = "".join(f"{part}: " for part in fault["loc"])
            raise ValidationError(f"It is not a codebook’s file. {where}{fault['msg']}.") from error

    @classmethod
    def tone(cls) -> Self:
        with (settings.ASSETS_DIR / "fixtures" / "tone.json").open("rb") as stream:
            return cls.read(stream)

    @classmethod
    def of(cls, codebook: Codebook, *, with_seeds: bool, patient: bool = True) -> Self:
        """Its examples are tweets that people coded, and failing those, some that it started from.

        Seeds may quote another collection, which not every reader of this one may see.
        """
        found, codes = coded(codebook, patient=patient), []
        most = MAX_EXAMPLES // max(1, len(codebook.codes))
        for number, code in enumerate(codebook.codes):
            parts = [each for each in codebook.all_codes if codebook.numbers[each.pk] == number]
            is_given = (found.grouping.group_of == number) & (found.sources == Source.PERSON)
            keys = found.grouping.ids[is_given]
            tweets = list(Tweet.objects.records(keys[:: 1 + len(keys) // most].tolist()).values())
            if with_seeds:
                seeds = codebook.items.filter(seed_of__in=parts, redacted=False).order_by("pk")
                tweets += [seed.record() for seed in seeds]
            examples = [Example(text=t.text, id=t.id, author=t.author) for t in tweets[:most]]
            words = " OR ".join(part.query for part in parts if part.query)
            fields = {"name": code.name, "definition": code.definition, "words": words}
            codes.append(PortableCode(**fields, examples=examples))
        note = cls.tone().note if codebook.origin == Codebook.Origin.TONE else ""
        return cls(name=codebook.name, question=codebook.question, note=note, codes=codes)

    def drafts(self) -> list[Draft]:
        return [
            Draft(
                Code(name=code.name, definition=code.definition, query=as_query(code.words)),
                [Record(each.id or "~", each.text, each.author) for each in code.examples],
            )
            for code in self.codes
        ]
