const STYLE = 'body{margin:0;font:20px sans-serif} main p{height:150px;margin:0;padding:10px;background:#def}'
const story = (count) =>
  `<main>${Array.from({ length: count }, (_, at) => `<p>Tide table ${at + 1}</p>`).join('')}</main>`
const page = (body, css = '', root = '') =>
  `<!doctype html><html ${root}><title>Harbour</title><style>${STYLE}${css}</style><body>${body}`
const BANNER = 'background:#a22;color:#fff;padding:60px;'

/**
 * Pages that are hard to freeze, by path. `html` is the page, `click` and `type` are what a person does on it before it
 * is captured, and `screens` limits the comparison where the live page cannot be scrolled.
 */
export const TRICKY_PAGES = {
  '/wall': {
    screens: 1,
    html: page(
      `${story(12)}<div id=wall>We use cookies</div><script>document.body.className = 'locked'</script>`,
      `.locked{position:fixed;overflow:hidden;width:100%;height:100%} #wall{position:fixed;inset:30%;${BANNER}}`,
    ),
  },
  '/popover': {
    html: page(
      `<div id=banner popover=manual>We use cookies</div>${story(8)}<script>banner.showPopover()</script>`,
      `#banner{inset:auto 0 0;width:auto;opacity:0} #banner:popover-open{opacity:1;${BANNER}} main{position:relative;z-index:5}`,
    ),
  },
  '/modal': {
    screens: 1,
    html: page(
      `${story(8)}<footer style="transform:translateZ(0)">The end<dialog id=ask>We use cookies</dialog></footer><script>ask.showModal()</script>`,
      `dialog:modal{${BANNER}outline:0} dialog::backdrop{background:#0008}`,
    ),
  },
  '/checkbox': {
    click: ['#private', 'label'],
    html: page(
      `<input type=checkbox id=shut hidden><div id=banner>We use cookies <label for=shut>Close</label></div><input type=checkbox id=private>${story(3)}`,
      `#banner{${BANNER}} #shut:checked+#banner{display:none}`,
    ),
  },
  '/rules': {
    html: page(
      `<style id=own>.changed{color:red}</style><div class=inserted>Inserted</div><div class=adopted>Adopted</div>
      <div class=changed>Changed</div><div id=inline>Inline</div><div id=host></div>${story(2)}<script>
      const lossy = '{padding:var(--p);padding-top:0;background:var(--c);background-repeat:no-repeat}'
      const sheet = (css) => { const made = new CSSStyleSheet(); made.replaceSync(css); return made }
      document.styleSheets[0].insertRule('.inserted' + lossy)
      own.sheet.cssRules[0].style.padding = '30px'
      document.adoptedStyleSheets = [sheet('.adopted{&' + lossy + '} .adopted::after{content:"";display:block}.adopted::after' + lossy)]
      inline.style.padding = 'var(--p)'; inline.style.paddingTop = 0
      host.attachShadow({ mode: 'open' }).innerHTML = '<div>Shadow</div>'
      host.shadowRoot.adoptedStyleSheets = [sheet(':host' + lossy + 'div' + lossy)]</script>`,
      ':root{--p:40px;--c:#fc6}',
    ),
  },
  '/film': { html: page(`<video width=600 height=300></video>${story(1)}`) },
  '/sprite': { html: page(`<svg width=400 height=400><use href="/sprite.svg#buoy"/></svg>${story(1)}`) },
  '/inner-scroll': {
    html: page(
      `${story(4)}<div style="height:400px;overflow:auto">${story(9)}<img data-src=/late.svg width=90 height=70><p id=late>…</p></div><script>
      const onSight = (element, load) => new IntersectionObserver(([entry]) => entry.isIntersecting && load(element)).observe(element)
      onSight(document.images[0], (image) => { image.src = image.dataset.src })
      onSight(late, () => { late.textContent = 'Loaded on sight' })</script>`,
    ),
  },
  '/theme': {
    type: ['input', 'dark'],
    html: page(
      `<input type=search oninput="this.parentNode.dataset.query = this.value"><button title="Leave dark mode">Light</button>${story(2)}`,
      '[data-theme^=d]{background:#111;color:#eee}',
      'data-theme=dark',
    ),
  },
}

export const TRICKY_FILES = {
  '/late.svg': [
    'image/svg+xml',
    '<svg xmlns="http://www.w3.org/2000/svg"><rect width="90" height="70" fill="olive"/></svg>',
  ],
  '/sprite.svg': [
    'image/svg+xml',
    '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="buoy" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="tomato"/></symbol></svg>',
  ],
}
