"""The "Start a class" button, which only a browser on the server's own computer may press."""

import hmac

from tornado.web import HTTPError

from cardengine import CardError
from cardwidgets.hosting import pages
from cardwidgets.hosting.handlers import Handler


class StartClassHandler(Handler):
    def post(self) -> None:
        # Any site that the teacher visits could post here, but cannot read the token from our page.
        offer, given = self.class_offer(), self.get_body_argument("token", "")
        if not (offer and hmac.compare_digest(given.encode(errors="replace"), offer.token.encode())):
            raise HTTPError(403)
        try:
            self.redirect((self.site.extension or self.site.start_class()).teacher_url, status=303)
        except CardError as error:
            self.set_status(409)
            self.finish(pages.render_notice("failed", self.language, text=error.text))
