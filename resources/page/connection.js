// The event stream from the host, and posts to it. It reconnects automatically, and each stream has fresh state.

import {
  buildStreamQuery,
  getPendingChoice,
  getToken,
  renewToken,
  requireChoice,
  setPendingChoice,
} from "./identity.js";

/**
 * @typedef {{ id: string, name: string }} Person
 * @typedef {{ table: string, is_invited: boolean, suggested: Person | null, status: string, claimable: Person[],
 *   name_length: number, note: string, felt: string }} Welcome
 * @typedef {{ title: string, text: string, result?: string, retry: boolean, moved?: boolean }} Ending
 * @typedef {{ kind: "Sound", name: string } | { kind: "Announce", text: string } | { kind: "ShakeCard", card: string }
 *   | { kind: "Celebrate", ours: boolean, seconds: number } | { kind: "RequestAttention" }} Cue
 * @typedef {{ display: ViewModels.Display, colours: Record<string, string>, member_id: string,
 *   records: object | null, recall_text: string, confirms_leaving: boolean }} State
 * @typedef {{ version?: string, welcome?: Welcome, waiting?: string, ended?: Ending, heartbeat?: true,
 *   name_conflict?: Person, name_error?: string,
 *   changes?: [(string | number)[], unknown][], cues?: Cue[], settings?: Record<string, unknown> }} Message
 */

const VERSION = new URL(import.meta.url).pathname.split("/")[1];
const RETRY_DELAY_MS = 700;
const HEARTBEAT_TIMEOUT_MS = 7000; // the host sends a heartbeat every three seconds
const WELCOME_REFRESH_MS = 3000; // the claimable people may change while a name is being typed

export class Connection {
  /** @param {(message: Message, state: State | null) => void} onMessage @param {() => void} onDisconnect */
  constructor(onMessage, onDisconnect) {
    this.onMessage = onMessage;
    this.onDisconnect = onDisconnect;
    /** @type {EventSource | null} */
    this.stream = null;
    this.timer = 0;
    this.shouldReconnect = true;
    this.postQueue = Promise.resolve();
  }

  /** Asks for the join form, and withdraws any pending choice. */
  requestJoinForm() {
    requireChoice();
    this.open();
  }

  /** A reconnection repeats `choice` only while it awaits approval. @param {Record<string, string>} choice */
  sendChoice(choice) {
    renewToken();
    this.open(choice);
  }

  /** @param {Record<string, string>} choice */
  open(choice = getPendingChoice()) {
    this.close();
    this.shouldReconnect = true;
    /** @type {State | null} */
    let state = null;
    this.stream = new EventSource(`/events?${buildStreamQuery(choice)}`);
    this.stream.onerror = () => this.handleFailure();
    this.stream.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      for (const [path, value] of message.changes ?? []) state = applyChange(state, path, value);
      if (message.waiting && !state) setPendingChoice(choice);
      this.handleMessage(message);
      this.onMessage(message, state);
    };
    this.restartTimer(HEARTBEAT_TIMEOUT_MS, () => this.handleFailure());
  }

  /** Reopens the stream, which may have died without an error while the phone slept. */
  reopen() {
    if (this.shouldReconnect) this.open();
  }

  /** Posts `fields` after all earlier posts. @param {Record<string, unknown>} fields */
  post(fields) {
    const stream = this.stream;
    const body = JSON.stringify({ token: getToken(), ...fields });
    const sendPost = async () => {
      if (stream && stream === this.stream) await fetch("/post", { method: "POST", body });
    };
    this.postQueue = this.postQueue.then(sendPost).catch(() => {
      if (stream === this.stream) this.handleFailure();
    });
  }

  /** @param {Message} message */
  handleMessage(message) {
    this.restartTimer(HEARTBEAT_TIMEOUT_MS, () => this.handleFailure());
    if (message.version && message.version !== VERSION) location.reload();
    if (message.heartbeat) this.post({});
    if (message.welcome || message.name_error) this.awaitChoice(WELCOME_REFRESH_MS);
    else if (message.ended?.retry) this.retryAfter(RETRY_DELAY_MS);
    else if (message.ended || message.name_conflict) this.awaitChoice(null);
  }

  /** @param {number | null} refreshDelayMs Null if the screen is not refreshed. */
  awaitChoice(refreshDelayMs) {
    requireChoice();
    this.shouldReconnect = refreshDelayMs !== null;
    if (refreshDelayMs === null) this.close();
    else this.retryAfter(refreshDelayMs);
  }

  /** @param {number} delayMs */
  retryAfter(delayMs) {
    this.close();
    this.restartTimer(delayMs, () => this.open());
  }

  handleFailure() {
    this.retryAfter(RETRY_DELAY_MS);
    this.onDisconnect();
  }

  close() {
    clearTimeout(this.timer);
    this.stream?.close();
    this.stream = null;
    this.postQueue = Promise.resolve();
  }

  /** @param {number} milliseconds @param {() => void} callback */
  restartTimer(milliseconds, callback) {
    clearTimeout(this.timer);
    this.timer = setTimeout(callback, milliseconds);
  }
}

/**
 * Returns a copy of `root` with `value` at `path`. Unchanged parts keep their object identity.
 * @param {any} root @param {(string | number)[]} path @param {unknown} value
 * @returns {any}
 */
function applyChange(root, [key, ...rest], value) {
  if (key === undefined) return value;
  const copy = Array.isArray(root) ? [...root] : { ...root };
  copy[key] = applyChange(root[key], rest, value);
  return copy;
}
