// Plays a session as the page does, without a browser.
import { wary } from "../../bindings/js/test/support.js";
import { load } from "./modules.js";

const { Session } = await load("play/session");

export class Game {
  told = [];
  session = new Session((notice) => this.told.push(notice));
  playback = this.session.playback;

  /** `files` has the levels and recordings, by their paths. */
  constructor(text, files = {}) {
    this.edit(text, files);
  }

  get run() {
    return this.session.run;
  }

  get thief() {
    return this.run.player.actor("thief");
  }

  get place() {
    return this.thief.state().position;
  }

  edit(text, files = this.files, flags = []) {
    this.files = files;
    const sources = { level: (path) => files[path], bytes: (path) => files[path] };
    this.session.adopt({ file: wary.parse(text), text, flags }, sources, false);
    return this.#arrive();
  }

  seek(seconds) {
    this.playback.seek(this.run, this.run.stepAt(seconds));
    return this.#arrive();
  }

  bringBack(run = this.playback.earlier.list[0]) {
    this.session.bringBack(run);
    return this.#arrive();
  }

  /** Plays for so long, or until play stops by itself. */
  play(seconds, eachStep = () => {}) {
    const end = this.run.step + Math.round(seconds * this.run.rate);
    this.playback.playing = true;
    while (this.playback.playing && this.run.step < end) {
      this.session.advance(1 / this.run.rate);
      eachStep();
    }
    return this;
  }

  /** The way is east and south, as seen from above. */
  walk(east, south, seconds, eachStep) {
    this.playback.takeOver(this.run);
    this.playback.thief.heading.set(east, 0, south);
    this.play(seconds, eachStep);
    this.playback.thief.heading.set(0, 0, 0);
    return this;
  }

  wish(wishes, seconds = 0.1) {
    this.playback.thief.wishes = wishes;
    return this.walk(0, 0, seconds);
  }

  #arrive() {
    while (this.playback.goal !== null) {
      this.session.advance(0);
    }
    return this;
  }
}
