// Every page's settings button and language. The page holds all its translations: see wording.py.

const data = JSON.parse(document.getElementById("cw-page-data")?.textContent ?? "{}");

/** @param {string} name @returns {Promise<any>} */
const core = (name) => import(new URL(`${data.static}core/${name}.js`, location.href).href);
const [{ mountSettings }, { preferences, watchPreferences }, { useCatalogue }] = await Promise.all(
  ["settings", "preferences", "i18n"].map(core),
);

function speak() {
  const { language } = preferences();
  document.documentElement.lang = language;
  document.title = data.titles[language];
  useCatalogue(language, data.messages[language] ?? {});
}

speak();
watchPreferences(speak);
// On a lesson's page the widget brings the button, with its own copy of these modules.
if (!document.body.dataset.lesson) mountSettings(document.querySelector("[data-cw-settings]"));

// A language that came in the link goes on to the next page.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href]:not([download], [href^='#'])");
  const language = new URLSearchParams(location.search).get("lang");
  if (!language || !(link instanceof HTMLAnchorElement) || !link.href.startsWith(location.origin)) return;
  const address = new URL(link.href);
  address.searchParams.set("lang", language);
  link.href = address.href;
});

export {};
