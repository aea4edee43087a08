"""Calls through curl."""

import json
from dataclasses import dataclass

from program import output_of

CALLS = "foretick.v1.WorldService"


@dataclass
class Reply:
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


def curl(url, *options, body=None):
    # -q leaves out the developer's own .curlrc.
    trailer = "\n--\n%{response_code}\n--\n%{header_json}"
    output = output_of("curl", "-qsS", "--write-out", trailer, *options, url, input=body)
    text, status, headers = output.rsplit("\n--\n", 2)
    return Reply(int(status), {name: each[0] for name, each in json.loads(headers).items()}, text)


def post(url, method, request, *options):
    body = request if isinstance(request, str) else json.dumps(request)
    return curl(f"{url}/{CALLS}/{method}", "--json", "@-", *options, body=body)
