// Narrows the index to what has every word that is typed. The page is whole without this.
(() => {
  const box = document.querySelector(".filter");
  const input = box.querySelector("input");
  const status = box.querySelector("[role=status]");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  // A word starts after a space, so that " ford" is not found in " afford".
  const plain = (text) =>
    " " + text.toLowerCase().normalize("NFKD").replace(/\p{Mn}/gu, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  const rows = all(".index dt").map((name) => ({ node: name.parentNode, text: plain(name.textContent) }));
  const words = all(".letter details").map((node) => ({
    node,
    text: plain(node.firstElementChild.textContent),
    links: all("a", node),
  }));
  // Scripts without capitals may have no spaces either, so any part of a word will do there.
  const sought = (typed) => (/\p{Lo}/u.test(typed) ? typed : " " + typed);
  const MOST_OPEN = 12;

  function narrow() {
    const typed = plain(input.value).split(" ").filter(Boolean).map(sought);
    // For each typed word, the words of the index that start so. "of" is not there, and is let by.
    const hits = typed.map((each) => words.filter((word) => word.text.includes(each)));
    const lines = hits.map((own) => new Set(own.flatMap((word) => word.links.map((link) => link.href))));
    const longest = typed.reduce((best, each, at) => (hits[at].length && each.length > (typed[best] || "").length ? at : best), -1);
    const hasAll = (link) => typed.every((each, at) => lines[at].has(link.href) || plain(link.textContent).includes(each));
    const shown = new Set();
    for (const word of typed.length ? hits[longest] || [] : words) {
      for (const link of word.links) link.hidden = !hasAll(link);
      if (word.links.some((link) => !link.hidden)) shown.add(word);
    }
    for (const word of words) {
      word.node.hidden = !shown.has(word);
      word.node.open = typed.length > 0 && shown.has(word) && shown.size <= MOST_OPEN;
    }
    const phrase = typed.join("");
    for (const row of rows) {
      // A section number is matched whole, so that 4.1 does not find 1.4.
      row.node.hidden = /^[ \d]+$/.test(phrase) ? !row.text.includes(phrase) : !typed.every((each) => row.text.includes(each));
    }
    for (const part of all(".letter, .index")) part.hidden = !part.querySelector(":is(details, dl > div):not([hidden])");
    document.body.classList.toggle("filtering", typed.length > 0);
    status.textContent = typed.length && !document.querySelector(".index:not([hidden])") ? status.dataset.none : "";
  }

  box.hidden = false;
  input.addEventListener("input", () => {
    narrow();
    // What was typed is still there after a look at a card and Back.
    history.replaceState(input.value, "");
    // On a short screen the links above the title would leave no room for what is found.
    const top = document.querySelector("h1").offsetTop;
    scrollTo(0, visualViewport.height < 500 ? top : Math.min(scrollY, top));
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && input.blur());
  if ((input.value = history.state || "")) narrow();
})();
