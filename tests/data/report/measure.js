// What the browser made of the page, at its present size, colour scheme and medium.
() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const root = document.documentElement;
  const withText = all("body *").filter(element =>
    element.localName !== "title" && [...element.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()));
  const named = element => `${element.localName}: ${element.textContent.trim().slice(0, 40)}`;

  function overlaps(svg) {
    const boxes = [...svg.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return boxes.flatMap(([name, box], index) =>
      boxes.slice(0, index).filter(([, other]) => meet(box, other)).map(([other]) => [name, other]));
  }

  // As WCAG 2 defines them.
  function luminance(colour) {
    const [r, g, b] = colour.match(/[\d.]+/g).map(n => n / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }

  function background(element) {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? background(element.parentElement) : colour;
  }

  function contrast(element) {
    const style = getComputedStyle(element);
    const both = [element.ownerSVGElement ? style.fill : style.color, background(element)].map(luminance);
    return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
  }

  const shown = withText.filter(element => element.checkVisibility());
  const spills = cell => cell.scrollWidth > cell.clientWidth + 1;
  return {
    overflow: root.scrollWidth - root.clientWidth,
    cutOff: [...shown.filter(e => e.getBoundingClientRect().right > root.clientWidth + 1), ...all("td, th").filter(spills)].map(named),
    hidden: withText.filter(element => !element.checkVisibility() && !element.closest("nav")).map(named),
    faint: shown.filter(element => contrast(element) < 4.5).map(named),
    brightness: luminance(background(document.body)),
    matrixBottom: document.getElementById("matrix").getBoundingClientRect().bottom,
    tags: [...new Set(all("*").map(element => element.localName))],
    attributes: [...new Set(all("*").flatMap(element => element.getAttributeNames()))],
    deadLinks: all("a").map(a => a.getAttribute("href")).filter(href => !document.getElementById(href.slice(1))),
    requests: performance.getEntriesByType("resource").map(entry => entry.name),
    plots: all(".plot").length,
    overlaps: all(".plot").flatMap(overlaps),
    text: document.body.innerText,
  };
}
