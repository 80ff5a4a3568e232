# Both hooks use the rastile that is on the path. They look at whole folders, since a changed tileset
# or image can break a map that the commit does not touch. They always run, since `files` would not
# match a file that the commit deletes.
- id: rastile-validate
  name: rastile validate
  description: Checks Tiled and LDtk maps. Name their folders in args.
  entry: rastile validate
  args: [.]
  language: system
  pass_filenames: false
  always_run: true

- id: rastile-golden
  name: rastile golden check
  description: Checks maps and scenes against their golden images. Name the suite in args.
  entry: rastile golden check
  args: [.]
  language: system
  pass_filenames: false
  always_run: true
