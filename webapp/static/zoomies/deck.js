/** The deck's page. */

import { toast } from "../js/dom.js";
import { petEditor } from "./pet.js";

document.getElementById("pet").append(petEditor());
document.getElementById("print").addEventListener("submit", () => toast("Drawing 52 cards. The download follows."));
