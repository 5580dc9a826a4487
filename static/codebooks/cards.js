// Cards come with a link to their codes. One request puts the codes themselves in their place.

const CARDS_AT_ONCE = 40;

async function fillIn(links) {
  const address = new URL(links[0].href);
  address.searchParams.delete("tweet");
  for (const link of links) address.searchParams.append("tweet", link.dataset.codesOf);
  const response = await fetch(address, { headers: { "HX-Request": "true" } });
  if (response.status === 202) return setTimeout(fillIn, 2000, links);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const link of links) {
    const codes = page.querySelector(`[data-codes-of="${CSS.escape(link.dataset.codesOf)}"]`)?.cloneNode(true);
    if (!codes) continue;
    link.parentElement.replaceWith(codes);
    htmx.process(codes);
  }
}

htmx.onLoad(() => {
  const links = [...document.querySelectorAll("a[data-codes-of]:not(.asked)")];
  for (const link of links) link.classList.add("asked");
  while (links.length) fillIn(links.splice(0, CARDS_AT_ONCE)).catch(() => {});
});
