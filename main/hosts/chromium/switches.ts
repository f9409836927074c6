/** For every Chromium that we start. */
export const COMMON_FLAGS = [
  // It neither calls home nor asks anything.
  '--no-first-run',
  '--no-default-browser-check',
  '--no-service-autorun',
  '--disable-search-engine-choice-screen',
  '--disable-infobars',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-edgeupdater',
  '--disable-updater-scheduler',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-sync',
  '--disable-breakpad',
  '--disable-quic',
  '--password-store=basic',
  '--use-mock-keychain',
  // On Windows, Chrome in an administrator's terminal, and Edge, would start a copy that lacks our pipes, and end.
  '--do-not-de-elevate',
  '--edge-skip-compat-layer-relaunch',
  // A downloaded Chrome for Testing would turn on experiments, and a profiler that crashes it on Windows.
  '--disable-field-trial-config',
  '--disable-stack-profiler',
]

/** For `--disable-features`. Each window would otherwise load two pages for an address bar that nobody sees. */
export const UNUSED_FEATURES = [
  'Translate,MediaRouter,OptimizationHints,BackForwardCache,PaintHolding,AutofillServerCommunication',
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI',
  // An http: address is visited as given. Nobody could answer the warning that these put before a site without HTTPS.
  'HttpsUpgrades,HttpsFirstBalancedMode,HttpsFirstBalancedModeAutoEnable,HttpsFirstModeIncognito',
  // These call Google at each start, and make Edge demand an account or register itself.
  'NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
  'msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion',
  // These fail requests: now and then on Windows, and after some redirects while we intercept them.
  'TcpPortRandomizationWin,AvoidCorsURLLoaderRestartOnRedirect',
].join()

export const HEADLESS_FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--hide-scrollbars',
  // Pages would otherwise choose their layout for touch screens, and their colours by the desktop's theme.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,preferredColorScheme=1',
  '--force-color-profile=srgb',
  '--mute-audio',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
]
