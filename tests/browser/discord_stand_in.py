"""A webhook that answers as Discord's documentation says. No request leaves the browser."""

WEBHOOK = "https://discord.com/api/webhooks/1/private-token"


def is_posted(response):
    return response.url.startswith(WEBHOOK) and response.request.method == "POST" and response.ok


class DiscordStandIn:
    def __init__(self, *contexts):
        self.requests = []
        self.refusals = []
        """The statuses of its next answers."""
        for context in contexts:
            context.route("https://discord.com/**", self._answer)

    def _answer(self, route):
        status = 200
        if route.request.method == "POST":
            self.requests.append(route.request.post_data_json | {"url": route.request.url})
            status = self.refusals.pop(0) if self.refusals else 200
        body = {"retry_after": 0.1} if status == 429 else {}
        route.fulfill(status=status, json=body, headers={"Access-Control-Allow-Origin": "*"})
