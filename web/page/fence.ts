// Runs in the page's own world and in its workers, and only where hosts are limited. The browser lets us stop requests
// to other hosts, but not sockets, so those are refused as they are made.

declare const ALLOWED_HOSTS: string[];

const SOCKETS = ["WebSocket", "WebSocketStream", "WebTransport"];
// A shared worker belongs to no tab, and a peer connection names no host.
const UNWATCHABLE = ["SharedWorker", "RTCPeerConnection", "webkitRTCPeerConnection"];
/** The browser refuses this port without trying it, so the page sees an ordinary failure. */
const REFUSED_PORT = "1";

function fenced(address: unknown): string {
  const url = new URL(String(address), location.href);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (!ALLOWED_HOSTS.some((allowed) => host === allowed || host.endsWith(`.${allowed}`))) url.port = REFUSED_PORT;
  return url.href;
}

for (const name of SOCKETS) {
  const real = Reflect.get(globalThis, name);
  if (!real) continue;
  const construct = (target: typeof WebSocket, [address, ...rest]: unknown[], made: typeof WebSocket) =>
    Reflect.construct(target, [fenced(address), ...rest], made);
  real.prototype.constructor = new Proxy(real, { construct } as ProxyHandler<typeof WebSocket>);
  Reflect.set(globalThis, name, real.prototype.constructor);
}
for (const name of UNWATCHABLE) Reflect.deleteProperty(globalThis, name);

export {};
