/** Who is playing: a button for each profile that this device may use, and one to add another. */

import { api, showError } from "/static/js/api.js";
import { art, fill, h, sheet } from "/static/js/dom.js";

/** @typedef {{id: number, name: string, art: string}} Profile */

export class ProfileBar {
  /** @type {Profile | undefined} */
  current;
  /** @type {Profile[]} */
  #profiles = [];

  /**
   * @param {HTMLElement} element
   * @param {(current?: Profile) => void} onChange
   * @param {{looksOnly?: boolean}} options looking at a pupil's progress must not make one play as them
   */
  constructor(element, onChange, { looksOnly = false } = {}) {
    this.element = element;
    this.onChange = onChange;
    this.looksOnly = looksOnly;
  }

  /** Send a request that answers with the list of profiles, and show that. Resolves with whether it worked. */
  async send(path = "", body, method) {
    const listing = await api(`/api/profiles${path}`, body, method).catch(showError);
    if (!listing) return false;
    this.#profiles = listing.profiles;
    const withId = (wanted) => listing.profiles.find(({ id }) => id === wanted);
    const playing = withId(listing.current);
    this.#show(this.looksOnly ? (withId(this.current?.id) ?? playing ?? listing.profiles[0]) : playing);
    return true;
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
    const choose = (profile) => () =>
      this.looksOnly ? this.#show(profile) : this.send(`/${profile.id}`, { current: true }, "PATCH");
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
