/** The profile chooser: a button for each profile that this device may use, and one to add another. */

import { ApiError, api, keepTrying, request, showError } from "/static/js/api.js";
import { art, fill, h, sheet } from "/static/js/dom.js";
import { shieldDuring } from "/static/js/presses.js";

/** @typedef {{id: number, name: string, art: string, class?: string}} Profile */

export class ProfileBar {
  /** @type {Profile | undefined} */
  current;
  /** @type {Profile[]} */
  #profiles = [];
  /** Resolves with whether the latest request worked. The next waits for it, so none overtakes another. */
  #latest = Promise.resolve(true);
  #underWay = 0;

  /**
   * @param {HTMLElement} element
   * @param {(current?: Profile) => void} onChange
   * @param {{looksOnly?: boolean, first?: number}} options looking at a pupil's progress must not make one play as
   *   them; `first` is the id of the profile to look at first
   */
  constructor(element, onChange, { looksOnly = false, first } = {}) {
    this.element = element;
    this.onChange = onChange;
    this.looksOnly = looksOnly;
    this.first = first;
  }

  /** Send a request that answers with the list of profiles, and show that. Resolves with whether it worked. */
  send(path = "", body, method) {
    return this.#queue(() => api(`/api/profiles${path}`, body, method));
  }

  /** Make this profile the one that the device plays as. @param {Profile} profile */
  playAs({ id }) {
    return this.send(`/${id}`, { current: true }, "PATCH");
  }

  /**
   * Play as the profile that has this key. It retries until the server answers, since the URL no longer holds the key.
   */
  async adopt(key) {
    const adopting = () => shieldDuring(keepTrying(() => request("/api/profiles/adopt", { key })));
    if (!(await this.#queue(adopting))) await this.send();
  }

  /** Wait for a choice that is on its way, and return who plays. Throws `ApiError` if the choice fails. */
  async chosen() {
    while (this.#underWay) {
      if (!(await this.#latest)) throw new ApiError("The player could not be chosen. Please try again.", 0);
    }
    return this.current;
  }

  /** @param {() => Promise<Json>} ask */
  #queue(ask) {
    const sendNow = () => ask().then((listing) => this.#receive(listing));
    const reply = this.#underWay++ ? shieldDuring(this.#latest.then(sendNow)) : sendNow();
    this.#latest = reply
      .then(
        () => true,
        (error) => showError(error) ?? false,
      )
      .finally(() => this.#underWay--);
    return this.#latest;
  }

  #receive(listing) {
    const withId = (wanted) => listing.profiles.find(({ id }) => id === wanted);
    const playing = withId(listing.current);
    // Pupils are reached from their class's table, since a few classes would swamp the bar.
    this.#profiles = listing.profiles.filter((each) => !each.class || each === playing || each.id === this.first);
    this.#show(this.looksOnly ? (withId(this.current?.id ?? this.first) ?? playing ?? this.#profiles[0]) : playing);
  }

  /** Ask for a name, and keep asking until `save` takes it. @param {(name: string) => Promise<boolean>} save */
  askName(title, name, save) {
    const input = h("input.grow", {
      value: name,
      maxlength: 24,
      required: true,
      autofocus: true,
      "aria-label": "Name",
    });
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await save(input.value)) dialog.close();
    };
    const dialog = sheet(title, h("form.row", { onsubmit }, input, h("button.primary", {}, "Save")));
    input.select();
  }

  #show(current) {
    const profiles = this.#profiles;
    this.current = current;
    const choose = (profile) => (event) => {
      if (this.looksOnly) return this.#show(profile);
      const { classList } = event.currentTarget;
      classList.add("busy");
      return this.playAs(profile).finally(() => classList.remove("busy"));
    };
    const add = () => this.askName("A new player", "", (name) => this.send("", { name }));
    fill(
      this.element,
      profiles.map((profile) =>
        h(
          "button.small",
          { onclick: choose(profile), "aria-pressed": profile === this.current, "data-key": `profile-${profile.id}` },
          art(profile.art),
          h("bdi", {}, profile.name),
        ),
      ),
      !this.looksOnly &&
        h("button.small", { onclick: add, "data-key": "add" }, profiles.length ? "+ New player" : "+ Add your name"),
    );
    this.onChange(current);
  }
}
