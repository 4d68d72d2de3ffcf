/** The page of a phone that is the camera for a game shown on another screen. */

import { find, keepAwake } from "/static/js/dom.js";
import { Feed } from "./feed.js";
import { Controls } from "./setup.js";

const holder = find("#camera");
const key = new URLSearchParams(location.search).get("key") ?? undefined;
const feed = new Feed(holder.dataset.code ?? "", (state) => controls.draw(feed.camera.video, state), key);
const controls = new Controls(feed);
holder.append(controls.element);

keepAwake();

if (isSecureContext) feed.start();
else controls.draw(null, { on: false });
