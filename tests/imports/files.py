"""Files of fictional tweets, and commands run in this process."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils.encoding import force_bytes

ODD_TABLE = "Who,Said,Fans\nann,The ferry is cancelled today,1.2K\nbob,Fog over the bay again,7\n"
AMBIGUOUS_TABLE = "text,date\nThe ferry is cancelled,03/04/2024 10:00\n"


def status(number, text=None, **fields):
    return {
        "id_str": str(900_000_000_000_000_001 + number),
        "text": text or f"Storm report number {number}",
        "user": {"screen_name": f"user{number % 500}", "followers_count": number % 500},
        **fields,
    }


def lines(statuses):
    return "".join(each if isinstance(each, str) else json.dumps(each) + "\n" for each in statuses)


def write(path, statuses):
    path.parent.mkdir(exist_ok=True)
    path.write_text(lines(statuses))
    return path


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := io.StringIO()), stderr=io.StringIO())
    return printed.getvalue()


def run_json(*arguments):
    return json.loads(run(*arguments, "--json"))


def counts(added=0, merged=0, skipped=0, rejected=0):
    parts = {"added": added, "merged": merged, "skipped": skipped, "rejected": rejected}
    return {"read": sum(parts.values()), **parts}


def upload(client, files, **fields):
    """Post `{name: text or bytes}` as the upload form does."""
    uploads = [SimpleUploadedFile(name, force_bytes(content)) for name, content in files.items()]
    return client.post("/collections/upload", {"uploads": uploads, **fields})
