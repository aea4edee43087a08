import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Relays TCP to a server on this machine, with each byte `delayMs` late in both directions. */
export async function slowNetwork(serverUrl, delayMs) {
  const sockets = new Set();
  const network = { isSilent: false, cut: () => sockets.forEach((socket) => socket.destroy()) };

  function relay(from, to) {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => network.isSilent || setTimeout(() => to.write(bytes), delayMs));
    from.on("error", () => {});
    from.on("close", () => sockets.delete(from) && setTimeout(() => to.destroy(), delayMs));
  }

  const proxy = createServer((near) => {
    const far = connect(new URL(serverUrl).port, "127.0.0.1");
    relay(near, far);
    relay(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${proxy.address().port}`;
  return Object.assign(network, { url, close: () => (proxy.close(), network.cut()) });
}
