/** The deck's page. */

import { find, toast } from "/static/js/dom.js";
import { petEditor } from "./pet.js";

find("#pet").append(petEditor());
find("#print").addEventListener("submit", () => toast("Drawing 52 cards. The download follows."));
