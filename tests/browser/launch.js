// Starts the system's own browsers, headless, under one driver. `./dev test` installs both.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

/** How long anything may take before a test gives up on it. A busy machine needs much of it. */
export const patienceMs = 90_000;

// Neither may look up a host name, so that a test reaches only what it serves on loopback.
const browsers = {
  chromium: {
    programs: ["chromium"],
    options: {
      browser: "chrome",
      pipe: true,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-sandbox", // Its sandbox does not start for root, or in most containers.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ],
    },
  },
  firefox: {
    programs: ["firefox-esr", "firefox"],
    options: { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } },
  },
};

export const browserNames = Object.keys(browsers);

function findProgram(name) {
  const variable = name.toUpperCase();
  const { programs } = browsers[name];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    programs.map((program) => join(folder, program)),
  );
  const program = process.env[variable] || onPath.find((file) => existsSync(file));
  if (!program) {
    throw new Error(`Install ${programs[0]}, or give its path in the variable ${variable}.`);
  }
  return program;
}

/**
 * @param {string} [name] One of `browserNames`. Default: the variable TEST_BROWSER, or Chromium.
 * @param {import("puppeteer-core").LaunchOptions} [options]
 * @returns {Promise<import("puppeteer-core").Browser>}
 */
export function launchBrowser(name = process.env.TEST_BROWSER || "chromium", options = {}) {
  if (!browserNames.includes(name)) {
    throw new Error(`There is no browser "${name}". Choose ${browserNames.join(" or ")}.`);
  }
  return puppeteer.launch({
    ...browsers[name].options,
    executablePath: findProgram(name),
    timeout: patienceMs,
    ...options,
  });
}
