// What this browser stores: the token that identifies it to a room, its last person and the settings.
// euchre_qt/web/welcome.py decides what each token may be used for.

const pageUrl = new URL(location.href);

export const isScreen = pageUrl.pathname.toLowerCase().startsWith("/tv");
const TOKEN_KEY = isScreen ? "screen-token" : "token";

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/** Returns null if storage is disabled, in which case access throws. @param {StorageArea} area @param {string} name */
function readStorage(area, name) {
  try {
    return window[area].getItem(name);
  } catch {
    return null;
  }
}

/** @param {StorageArea} area @param {string} name @param {string} value */
function writeStorage(area, name, value) {
  try {
    window[area].setItem(name, value);
  } catch {
    // The token is also in the URL.
  }
}

function generateToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const readStoredToken = () => readStorage("localStorage", TOKEN_KEY);

// An iPhone's scanner opens a window that shares no storage with Safari, so the URL also holds the token.
// But a URL can be shared, so a phone uses that copy only after a press.
const readUrlToken = () => /^#([0-9a-f]{32})$/.exec(location.hash)?.[1];

/**
 * Returns the identity that this tab had before a reload. It is stored only while the page is unloaded,
 * because a duplicated tab gets a copy of sessionStorage.
 * @returns {{ token: string, pageId: string, pendingChoice?: Record<string, string> } | null}
 */
function restoreTabIdentity() {
  const stored = readStorage("sessionStorage", "tab");
  writeStorage("sessionStorage", "tab", "");
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return stored && navigation?.type === "reload" ? JSON.parse(stored) : null;
}

const tabIdentity = restoreTabIdentity();
const pageId = tabIdentity?.pageId ?? generateToken();
let token = tabIdentity?.token ?? readStoredToken() ?? ((isScreen && readUrlToken()) || generateToken());
/** Whether `token` was made for a choice, and has not been stored or put in the URL yet. */
let isTokenPending = false;
/** A value of `Visit` in euchre_qt/web/requests.py. @type {"new" | "choosing" | "returning"} */
let visit = tabIdentity ? "returning" : "new";
/** The claim that awaits the host's approval. The host drops it with its stream, so each stream repeats it. */
let pendingChoice = tabIdentity?.pendingChoice;

/** @type {Record<string, unknown>} */
const settings = JSON.parse(readStorage("localStorage", "settings") ?? "{}");

export const getToken = () => token;

/** Makes the host wait for a press before it admits this page again. */
export function requireChoice() {
  visit = "choosing";
  pendingChoice = undefined;
}

/** @param {Record<string, string>} choice */
export function setPendingChoice(choice) {
  pendingChoice = choice;
}

export const getPendingChoice = () => pendingChoice ?? {};

/**
 * Gives a choice its own token, so that no earlier URL leads to the chosen person's cards.
 * A pending token is kept, because the host may already have bound it.
 */
export function renewToken() {
  if (!isTokenPending) token = generateToken();
  isTokenPending = true;
  visit = "returning";
}

/** Stores the token once the host has bound it to `memberId`. @param {string} memberId */
export function saveIdentity(memberId) {
  isTokenPending = false;
  visit = "returning";
  pendingChoice = undefined;
  writeStorage("localStorage", TOKEN_KEY, token);
  if (!isScreen) writeStorage("localStorage", "person", memberId);
  if (location.hash !== `#${token}`) history.replaceState(null, "", `#${token}`);
}

/** @param {string} name */
export const getStoredSetting = (name) => settings[name];

/** @param {Record<string, unknown>} changes */
export function saveSettings(changes) {
  writeStorage("localStorage", "settings", JSON.stringify(Object.assign(settings, changes)));
}

/** Builds the event stream's query. @param {Record<string, string>} choice A name or a claim. */
export function buildStreamQuery(choice) {
  const reduced_motion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new URLSearchParams({
    token,
    other_tokens: [readUrlToken(), readStoredToken()].join(" "),
    page: pageId,
    visit,
    last_person: readStorage("localStorage", "person") ?? "",
    opened: String(Date.now()),
    pass: pageUrl.searchParams.get("pass") ?? "",
    settings: JSON.stringify({ reduced_motion, ...settings }),
    ...(isScreen && { screen: "" }),
    ...choice,
  });
}

window.addEventListener("pagehide", () => {
  if (visit === "returning")
    writeStorage("sessionStorage", "tab", JSON.stringify({ token, pageId, pendingChoice }));
});
window.addEventListener("pageshow", () => writeStorage("sessionStorage", "tab", ""));
