import { once } from "node:events";
import { createServer, request } from "node:http";

/** Stands between the page and the program, as a network that can fail does. */
export class Relay {
  /** Whether a call's reply is lost, after the program has acted on it. */
  losesReplyTo = () => false;
  /** What happens, and is waited for, while a call is on its way there. */
  ahead = () => {};

  static async before(server) {
    const relay = new Relay();
    relay.listener = createServer((...call) => relay.#pass(server, ...call));
    await once(relay.listener.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${relay.listener.address().port}/`;
    return relay;
  }

  async #pass(server, incoming, outgoing) {
    const { url, method, headers } = incoming;
    const call = url.split("/").at(-1);
    await this.ahead(call);

    const onward = request(`http://${server.address}${url}`, { method, headers }, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers);
      if (this.losesReplyTo(call)) {
        // With no byte of the reply, a browser would send the request again by itself.
        outgoing.write(" ", () => outgoing.destroy());
      } else {
        reply.pipe(outgoing);
      }
    });
    onward.on("error", () => outgoing.destroy());
    outgoing.on("close", () => onward.destroy());
    incoming.pipe(onward);
  }

  stop() {
    this.listener.close();
    this.listener.closeAllConnections();
  }
}
