"""Run axe on a page."""

from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe

from scripts.chromium import settle

# Most of axe's time would go on the contrast of thousands of words that look alike. Outside
# the views, it measures the first three that have the same type, colour and layers behind them.
MARK_LOOKALIKES = """() => {
    const backdrops = new Map([[null, ""]]);
    const backdrop = (box) => {
        if (!backdrops.has(box)) {
            const { backgroundColor, backgroundImage, opacity, maskImage } = getComputedStyle(box);
            const own = [backgroundColor, backgroundImage, opacity, maskImage].join();
            const plain = own === "rgba(0, 0, 0, 0),none,1,none";
            backdrops.set(box, backdrop(box.parentElement) + (plain ? "" : own));
        }
        return backdrops.get(box);
    };
    const seen = new Map();
    for (const box of document.querySelectorAll("article :not(.ph-view, .ph-view *)")) {
        const worded = [...box.childNodes].some((node) => /\\w\\w/.test(node.nodeValue ?? ""));
        const { color, fontSize, fontWeight } = getComputedStyle(box);
        const look = [color, fontSize, fontWeight, backdrop(box)].join();
        if (seen.get(look) >= 3) box.dataset.lookalike = "";
        else if (worded && box.checkVisibility()) seen.set(look, (seen.get(look) ?? 0) + 1);
    }
}"""
SKIP_LOOKALIKES = """
axe.configure({ rules: [{ id: "color-contrast", selector: ":not([data-lookalike])" }] });
"""


def serious_violations(page, selector):
    settle(page)  # contrast is measured on what is painted, and a fold fades in
    page.evaluate(MARK_LOOKALIKES)
    found = Axe(AXE_SCRIPT + SKIP_LOOKALIKES).run(page, selector).response["violations"]
    return [
        (violation["id"], node["html"][:120])
        for violation in found
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]
