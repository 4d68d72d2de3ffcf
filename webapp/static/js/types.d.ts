/** Names that every module's JSDoc may use. Only the type checker reads this file. */

type Room = import("./room/client.js").RoomClient;
type Viewer = import("./viewer.js").BoardViewer;
type Pack = import("./card.js").Pack;

/** JSON from the server whose shape belongs to one game or route. */
type Json = ReturnType<typeof JSON.parse>;

/** What a device is told about its room: see `Frame` in webapp/rooms/snapshots.py. */
interface Snapshot {
  code: string;
  game: string;
  phase: "lobby" | "playing" | "over";
  round: number;
  time: number;
  settings: Settings;
  host: boolean;
  mine: number[];
  seats: Seat[];
  events: GameEvent[];
  view: View | null;
  views: Record<string, View>;
  extra: Json;
  waiting: { name: string; here: boolean }[];
  /** The names to choose from, or null if names are typed. It is empty for a guest who has a seat. */
  roster: { id: number; name: string; art: string; taken: boolean }[] | null;
  /** In a game: whose answer may be held, what Undo and Redo would do, and the seats left for the next. */
  asking?: number[];
  asking_about?: string | null;
  undo?: string | null;
  redo?: string | null;
  /** Set by the page itself, on a game that waits for this screen to reconnect. */
  cutOff?: boolean;
  spare_seats?: number;
  form?: Form;
  problem?: string;
}

/** See `Session.view` in rules/session.py. `table` is the game's own. */
interface View {
  game: string;
  seat: number | null;
  players: number;
  now: number;
  paused: boolean;
  can_undo: boolean;
  last_verdict: { kind: string; seat: number | null; at: number } | null;
  race: number;
  outcome: { winners: number[]; scores: number[] } | null;
  table: Json;
}

interface Seat {
  id: number;
  name: string;
  art: string;
  bot: "easy" | "medium" | "hard" | null;
  free: boolean;
  /** Whether its name comes from the room's roster. */
  listed: boolean;
  online: boolean;
  at_host: boolean;
  /** How often it has changed hands; whether it has a device of its own to return to; whether that is this one. */
  moves: number;
  can_go_back: boolean;
  was_here: boolean;
  settings: Settings;
}

type GameEvent = { type: string; at: number } & Record<string, Json>;
type Setting = string | number | boolean | null;
/** Each game has its own keys. */
type Settings = Record<string, Json>;
type Form = { fields: Field[]; seat_fields: Field[]; min_players: number; max_players: number };

/** See `Field` in webapp/rooms/forms.py. */
interface Field {
  key: string;
  label: string;
  kind: "switch" | "number" | "choice" | "text" | "hidden";
  low?: number;
  high?: number;
  choices: { value: string; label: string; picture?: string }[];
  help?: string;
  when: Settings;
  house?: boolean;
}

type Child = Node | string | number | false | null | undefined | Child[];

/** The element that a selector such as "button.primary" makes. */
type Tagged<Selector, Tags, Fallback> = Selector extends keyof Tags
  ? Tags[Selector]
  : Selector extends `${infer Tag extends keyof Tags & string}.${string}`
    ? Tags[Tag]
    : Fallback;

// What an audio worklet's own scope offers, which TypeScript's DOM library leaves out.
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare const sampleRate: number;
declare const currentTime: number;
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;
