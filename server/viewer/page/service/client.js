// The world service, over the Connect protocol in JSON.

const prefix = "foretick.v1.WorldService/";
const tokenKey = "foretick.token";
const envelopeHeaderBytes = 5;
const endOfStreamFlag = 2;

export class ServiceError extends Error {
  /**
   * @param {string} code A Connect error code, or "lost" if no answer came.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** Whether the server is away, and may yet come back. */
  get isOutage() {
    return this.code === "lost" || this.code === "unavailable";
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof ServiceError ? error : new ServiceError("internal", String(error));
  }
}

/** @returns {never} */
function throwLost() {
  throw new ServiceError("lost", "the server does not answer");
}

/**
 * Adds a page's lists to a reply's. An item that the page repeats goes on in the same way.
 * @param {any} reply
 * @param {any} page
 */
function appendPage(reply, page) {
  for (const [key, items] of Object.entries(page)) {
    if (Array.isArray(items)) {
      const list = reply[key] ?? [];
      const [last, first] = [list.at(-1), items[0]];
      const continues =
        last && (key === "branches" ? last.plan === first.plan : last.id && last.id === first.id);
      if (continues) {
        appendPage(last, first);
      }
      reply[key] = list.concat(items.slice(continues ? 1 : 0));
    }
  }
  return reply;
}

/** Cuts a response's body into runs of known lengths. */
class ByteReader {
  #source;
  /** @type {Uint8Array} */
  #chunk = new Uint8Array();

  /** @param {ReadableStream<Uint8Array>} body */
  constructor(body) {
    this.#source = body.getReader();
  }

  /** @param {number} length */
  async take(length) {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (this.#chunk.length === 0) {
        this.#chunk = (await this.#source.read().catch(throwLost)).value ?? throwLost();
      }
      const part = this.#chunk.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#chunk = this.#chunk.subarray(part.length);
    }
    return bytes;
  }
}

export class Client {
  #askForToken;
  /** @type {Promise<void> | null} */
  #asking = null;

  /** @param {(refused: boolean) => Promise<string>} askForToken */
  constructor(askForToken) {
    this.#askForToken = askForToken;
  }

  /**
   * A reply's first page.
   * @param {string} method
   * @param {object} request
   * @param {number} [timeoutMs]
   * @returns {Promise<any>}
   */
  async call(method, request, timeoutMs = 60_000) {
    const response = await this.#post(method, "application/json", () => ({
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(timeoutMs),
    }));
    return response.json().catch(throwLost);
  }

  /**
   * All pages of a reply, joined.
   * @param {string} method
   * @param {object} request
   * @returns {Promise<any>}
   */
  async callForAll(method, request) {
    const reply = await this.call(method, request);
    for (let pageToken = reply.nextPageToken; pageToken;) {
      const page = await this.call(method, { ...request, pageToken });
      appendPage(reply, page);
      pageToken = page.nextPageToken;
    }
    return reply;
  }

  /**
   * A stream's updates, each joined with those that go on with it. It ends only by throwing.
   * @param {string} method
   * @param {object} request
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<any, never>}
   */
  async *stream(method, request, signal) {
    const message = new TextEncoder().encode(JSON.stringify(request));
    const body = new Uint8Array(envelopeHeaderBytes + message.length);
    new DataView(body.buffer).setUint32(1, message.length);
    body.set(message, envelopeHeaderBytes);

    const response = await this.#post(method, "application/connect+json", () => ({ body, signal }));
    const reader = new ByteReader(response.body ?? throwLost());
    for (let unfinished = null; ;) {
      const header = new DataView((await reader.take(envelopeHeaderBytes)).buffer);
      const part = JSON.parse(new TextDecoder().decode(await reader.take(header.getUint32(1))));
      if (header.getUint8(0) & endOfStreamFlag) {
        throw part.error ? new ServiceError(part.error.code, part.error.message) : throwLost();
      }

      /** @type {object} */
      const update = unfinished ? appendPage(unfinished, part) : part;
      unfinished = part.more ? update : null;
      if (!unfinished) {
        yield update;
      }
    }
  }

  /**
   * Tries again for as long as the server wants another token.
   * @param {string} method
   * @param {string} contentType
   * @param {() => RequestInit} content
   */
  async #post(method, contentType, content) {
    for (;;) {
      await this.#asking;
      const token = sessionStorage.getItem(tokenKey);
      const headers = new Headers({ "Content-Type": contentType, "Connect-Protocol-Version": "1" });
      if (token) {
        headers.set("Authorization", `Bearer ${token}`);
      }

      const request = { method: "POST", headers, ...content() };
      const response = await fetch(prefix + method, request).catch(throwLost);
      if (response.ok) {
        return response;
      }
      if (response.status !== 401) {
        const { code, message } = await response.json().catch(throwLost);
        throw new ServiceError(code, message);
      }
      if (token === sessionStorage.getItem(tokenKey)) {
        this.#asking ??= this.#renewToken(token !== null);
      }
    }
  }

  /** @param {boolean} refused */
  async #renewToken(refused) {
    sessionStorage.setItem(tokenKey, await this.#askForToken(refused));
    this.#asking = null;
  }
}
