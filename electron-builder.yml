appId: org.pagewalk.workbench
productName: Pagewalk
icon: main/hosts/electron/icon.png
artifactName: pagewalk-${version}-${os}-${arch}.${ext}
directories:
  output: dist
files:
  - out/{main,preload,renderer}/**
  - datasets/samples/**
  - datasets/model/model.json
  - datasets/model/README.md
# Worker threads and streamed reads need real files.
asar: false
# The only native packages are optional ones that come ready built.
npmRebuild: false
publish: null
linux:
  # No AppImage: its launcher turns the sandbox off, unasked, where the system restricts user namespaces.
  target: [tar.gz]
  category: Science
mac:
  target: [dmg]
  # Apple silicon runs nothing without at least an ad-hoc signature, which the hardened runtime would reject.
  identity: "-"
  hardenedRuntime: false
  category: public.app-category.education
win:
  target: [nsis]
