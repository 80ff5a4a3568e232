# Both hooks use the rastile that is on the path. They look at whole folders, since a changed tileset
# or image can break a map that the commit does not touch.
- id: rastile-validate
  name: rastile validate
  description: Checks Tiled and LDtk maps. Name their folders in args.
  entry: rastile validate
  args: [.]
  language: system
  pass_filenames: false
  files: &inputs '(?i)\.(tmx|tmj|tsx|tsj|tx|tj|world|tiled-project|ldtk|ldtkl|json|xml|fnt|png|jpe?g|gif|bmp|ase|aseprite)$'

- id: rastile-golden
  name: rastile golden check
  description: Checks maps and scenes against their golden images. Name the suite in args.
  entry: rastile golden check
  args: [.]
  language: system
  pass_filenames: false
  files: *inputs
