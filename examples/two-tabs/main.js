// The first tab is a listen server, and the second its client. A WebSocket or WebRTC would carry the same bytes.
import { load } from "sweeplab/core";

const { World, Server, Client } = await load();

const shapes = [
  { type: "box", center: [0, 0, -25], size: [1600, 400, 50] },
  { type: "box", center: [0, 0, 20], size: [300, 400, 40] },
];
// Both tabs build the same world, in the same order.
const world = new World({ shapes });
const [host, guest] = [-400, 400].map((x) => world.spawn({ position: [x, 0, 90.15] }));
const channel = new BroadcastChannel("two tabs");
const send = channel.postMessage.bind(channel);

/** Each gives a function that runs one frame. */
function serve() {
  const server = new Server(world, { listen: true });
  let latest;
  channel.addEventListener("message", ({ data }) => {
    if (data === "hello") latest = server.connect([guest]);
    else if (latest !== undefined) server.receive(latest, data);
  });
  return (dt) => server.tick(dt).forEach(({ connection, bytes }) => connection === latest && send(bytes));
}

function join() {
  const client = new Client(world, [guest]);
  channel.addEventListener("message", ({ data }) => client.receive(data));
  send("hello");
  return (dt) => {
    const bytes = client.tick(dt);
    if (bytes) send(bytes);
  };
}

const [me, tick] = location.search ? [guest, join()] : [host, serve()];

const held = new Set();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));

function draw(context) {
  context.reset();
  context.setTransform(0.5, 0, 0, -0.5, 400, 270);
  context.fillStyle = "#aab";
  for (const { center, size } of shapes)
    context.fillRect(center[0] - size[0] / 2, center[2] - size[2] / 2, size[0], size[2]);
  for (const character of world.characters) {
    const [[x, , z], { radius, half_height }] = [character.mesh_position, character.capsule];
    context.fillStyle = character === me ? "#1f5fc4" : "#d98324";
    context.beginPath();
    context.roundRect(x - radius, z - half_height, 2 * radius, 2 * half_height, radius);
    context.fill();
  }
}

let last;
requestAnimationFrame(function frame(now) {
  me.steer({ move: [held.has("KeyD") - held.has("KeyA"), 0, 0], jump: held.has("Space") });
  tick(Math.min((now - (last ?? now)) / 1000, 0.1));
  last = now;
  draw(document.querySelector("canvas").getContext("2d"));
  const [first, second] = [host, guest].map(({ position }) => Math.round(position[0]));
  document.querySelector("output").value = `Host at ${first}, guest at ${second}, ${me.corrections} corrections`;
  requestAnimationFrame(frame);
});
