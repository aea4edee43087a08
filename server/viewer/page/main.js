import { Pen } from "./canvas/pen.js";
import { drawScene } from "./canvas/scene.js";
import { Viewer } from "./model/viewer.js";
import { Client } from "./service/client.js";
import { addressOf, bindAddress, worldInAddress } from "./ui/address.js";
import { bindButtons } from "./ui/buttons.js";
import { bindCaptions } from "./ui/captions.js";
import { dialog, element, setText } from "./ui/dom.js";
import { bindEnginePanel } from "./ui/engine_panel.js";
import { bindEntityPanel } from "./ui/entity_panel.js";
import { bindFindBox } from "./ui/find_box.js";
import { fillHelp } from "./ui/help.js";
import { bindJointPanel } from "./ui/joint_panel.js";
import { fillKeyPanel } from "./ui/key_panel.js";
import { bindKeys } from "./ui/keys.js";
import { bindMessages, describe } from "./ui/messages.js";
import { bindPointer } from "./ui/pointer.js";
import { bindShotPanel } from "./ui/shot_panel.js";
import { bindTimeBar } from "./ui/time_bar.js";
import { askForToken } from "./ui/token_dialog.js";
import { followWorlds } from "./ui/world_menu.js";

/** @param {Viewer} viewer */
function bindCanvas(viewer) {
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const pen = new Pen(canvas, viewer.camera);
  const measure = () => {
    viewer.camera.width = Math.max(canvas.clientWidth, 1);
    viewer.camera.height = Math.max(canvas.clientHeight, 1);
    viewer.changed();
  };
  measure();
  new ResizeObserver(measure).observe(canvas);

  bindPointer(viewer, canvas);
  viewer.renderers.push(() => {
    drawScene(pen, viewer);
    canvas.ariaBusy = String(!viewer.session.live || viewer.answers.busy);
    document.body.classList.toggle("offline", viewer.session.problem !== null);
  });
}

/**
 * @param {Client} client
 * @param {string} world
 */
function showWorld(client, world) {
  document.title = `${world} · Foretick`;
  const viewer = new Viewer(client, world);
  bindAddress(viewer);
  bindCanvas(viewer);
  bindMessages(viewer);
  bindCaptions(viewer);
  bindKeys(viewer);
  bindButtons(viewer);
  bindTimeBar(viewer);
  bindFindBox(viewer);
  bindEntityPanel(viewer);
  bindJointPanel(viewer);
  bindShotPanel(viewer);
  bindEnginePanel(viewer);
  fillKeyPanel();
  fillHelp();

  document.addEventListener("visibilitychange", () => {
    viewer.perform(() => document.hidden && viewer.session.stopWatching());
  });

  followWorlds(client, world, {
    listed: () => {},
    failed: (error) => error.isOutage && viewer.session.reconnect(error),
  });
}

/** @param {Client} client */
function showFirstWorld(client) {
  document.querySelectorAll("aside, footer, #tools, #find, #show-help").forEach((part) => {
    part.toggleAttribute("hidden", true);
  });
  followWorlds(client, null, {
    listed: ([first]) => {
      setText(element("problem"), "");
      if (first) {
        location.replace(addressOf(first));
      } else {
        setText(element("notice"), "This server has no worlds yet. The first will be shown here.");
      }
    },
    failed: (error) => setText(element("problem"), describe(error)),
  });
}

function start() {
  for (const id of ["help", "world-menu"]) {
    element(`close-${id}`).addEventListener("click", () => dialog(id).close());
  }

  const client = new Client(askForToken);
  const world = worldInAddress();
  if (world) {
    showWorld(client, world);
  } else {
    showFirstWorld(client);
  }
}

start();
