"""A server with a token, the game of tests/plugins, and its players."""

import base64
import json

from program import PLUGINS, connect

OPERATOR = "the-operators-token-in-these-tests"
CART = {"shape": {"circle": {"radius": 1}}, "behaviors": {"items": [{"custom": {"name": "cart"}}]}}
CARTS = {"entities": [CART, CART | {"position": {"x": 0, "y": 10}}]}


def bearer(server, token):
    return connect(server.grpc, [("authorization", f"Bearer {token}")])


class Game:
    def __init__(self, serve, *arguments, token=OPERATOR):
        self.server = serve(
            "--plugin", PLUGINS / "cart_rules.so", *arguments, variables={"FORETICK_TOKEN": token}
        )
        self.operator = bearer(self.server, token)

    def token(self, source, world="w", lifetime_seconds=None, **grant):
        """For the cart with its source's number, unless it says otherwise."""
        grant = {"source": source, "entities": [source]} | grant
        return self.operator.IssueToken(
            world=world, grant=grant, lifetime_seconds=lifetime_seconds
        ).token

    def player(self, source, **options):
        return bearer(self.server, self.token(source, **options))


def throttle(cart, tick, value=1, **fields):
    action = {"id": cart, "values": {"throttle": value}}
    return {"tick": tick, "source": cart, "sequence": tick, "set_input": action} | fields


def claims_of(token):
    return json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
