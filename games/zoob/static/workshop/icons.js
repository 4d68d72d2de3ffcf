/** Line drawings for the workshop's tools. */

import { svg } from "/static/js/dom.js";

const PATHS = {
  Undo: "M9 5L4 10L9 15M4 10H14A5 5 0 0 1 14 20H10",
  "Turn left": "M4 4V10H10M4.5 10A8 8 0 1 1 6 17.5",
  "Turn right": "M20 4V10H14M19.5 10A8 8 0 1 0 18 17.5",
  Flip: "M12 3V21M8 7L2 17H8ZM16 7L22 17H16Z",
  "Pull apart": "M9 12H2M5 8L1.5 12L5 16M15 12H22M19 8L22.5 12L19 16M12 4V7M12 17V20",
  "Put back": "M12 3V14M7 10L12 15L17 10M4 15V20H20V15",
  "Show all": "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15",
  Help: "M8 8A4 4 0 1 1 14 11.5Q12 12.5 12 15M12 19.5V20",
};

export function toolIcon(label) {
  return svg("svg.tool-icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[label] }));
}
