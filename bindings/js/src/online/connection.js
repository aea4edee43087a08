// One WebSocket to the server, with a `Follow` call and a `SubmitStream` on it.

const follow = 1;
const submit = 2;

/** gRPC's statuses, by number, as a refusal gives them. */
const codes = `ok canceled unknown invalid_argument deadline_exceeded not_found already_exists
  permission_denied resource_exhausted failed_precondition aborted out_of_range unimplemented
  internal unavailable data_loss unauthenticated`.split(/\s+/);

/** What the server says, or "unavailable" if it cannot be reached. */
export class ServerError extends Error {
  name = "ServerError";

  /** @param {{ code: string | number, message: string }} error */
  constructor({ code, message }) {
    super(message);
    this.code = typeof code === "number" ? codes[code] : code;
  }
}

/**
 * @typedef {object} Listener
 * @property {(roundTripMs: number) => void} opened The first update is about to be given.
 * @property {(message: Record<string, any>) => void} update
 * @property {(refusal: ServerError | undefined) => void} answered For each batch, in order.
 * @property {(error: Error) => void} ended Nothing more comes.
 */

export class Connection {
  /** @type {WebSocket} */
  #socket;
  #listener;
  #world;
  /** @type {number | undefined} Until the first update. */
  #askedAtMs;

  /**
   * @param {object} address
   * @param {typeof WebSocket} address.Socket
   * @param {URL} address.url
   * @param {string | undefined} address.token
   * @param {string} address.world
   * @param {string} address.cursor
   * @param {Listener} listener
   */
  constructor({ Socket, url, token, world, cursor }, listener) {
    this.#world = world;
    this.#listener = listener;
    this.#socket = new Socket(url.href);
    this.#socket.onopen = () => {
      this.#askedAtMs = performance.now();
      if (token) {
        this.#send({ token });
      }
      this.#send({ id: follow, call: "Follow", message: { world, cursor } });
      this.#send({ id: submit, call: "SubmitStream" });
    };
    this.#socket.onmessage = ({ data }) => this.#take(data);
    this.#socket.onerror = this.#socket.onclose = () =>
      this.fail(new ServerError({ code: "unavailable", message: `no connection to ${url}` }));
  }

  /** @param {object} command */
  submit(command) {
    this.#send({ id: submit, message: { world: this.#world, commands: [command] } });
  }

  /** @param {Error} error */
  fail(error) {
    this.close();
    this.#listener.ended(error);
  }

  close() {
    const socket = this.#socket;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => {};
    socket.close();
  }

  /** @param {object} frame */
  #send(frame) {
    this.#socket.send(JSON.stringify(frame));
  }

  /** @param {string} text */
  #take(text) {
    const { id, message, end, error } = JSON.parse(text);
    if (error || end) {
      this.fail(new ServerError(error ?? { code: "unavailable", message: "the stream ended" }));
    } else if (id === submit) {
      this.#listener.answered(message.refusal && new ServerError(message.refusal));
    } else {
      if (this.#askedAtMs !== undefined) {
        this.#listener.opened(performance.now() - this.#askedAtMs);
        this.#askedAtMs = undefined;
      }
      this.#listener.update(message);
    }
  }
}
