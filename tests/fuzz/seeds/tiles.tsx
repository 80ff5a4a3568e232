<tileset name="tiles" tilewidth="4" tileheight="4" margin="1" spacing="1" tilecount="9" columns="3" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="-1"/>
 <image source="tiles.png" trans="ff00ff" width="16" height="16"/>
 <tile id="1" type="door">
  <objectgroup><object id="1" x="0" y="0" width="4" height="2"/></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="2" duration="100"/></animation>
 </tile>
</tileset>
