<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="actors" tilewidth="32" tileheight="32" columns="10" tilecount="70" objectalignment="bottom">
 <image source="actors.png" width="320" height="224"/>
 <tile id="0" type="fox"/>
 <tile id="19" type="beetle"/>
 <tile id="23" type="wasp"/>
 <tile id="25" type="mushroom"/>
 <tile id="31" type="lantern"/>
 <tile id="34" type="gem"/>
</tileset>
