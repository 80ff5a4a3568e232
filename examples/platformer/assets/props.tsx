<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="80" tileheight="124" tilecount="12" columns="0" objectalignment="bottom">
 <tile id="0" type="maple"><image width="80" height="84" source="scenery/maple.png"/></tile>
 <tile id="1" type="oak"><image width="80" height="74" source="scenery/oak.png"/></tile>
 <tile id="2" type="pine"><image width="48" height="88" source="scenery/pine.png"/></tile>
 <tile id="3" type="bush"><image width="40" height="22" source="scenery/bush.png"/></tile>
 <tile id="4" type="red-bush"><image width="32" height="22" source="scenery/red-bush.png"/></tile>
 <tile id="5" type="dark-bush"><image width="52" height="22" source="scenery/dark-bush.png"/></tile>
 <tile id="6" type="boulder"><image width="28" height="15" source="scenery/boulder.png"/></tile>
 <tile id="7" type="signpost"><image width="20" height="20" source="scenery/signpost.png"/></tile>
 <tile id="8" type="raft"><image width="48" height="12" source="scenery/raft.png"/></tile>
 <tile id="9" type="lighthouse"><image width="52" height="124" source="scenery/lighthouse.png"/></tile>
 <tile id="10" type="crystals"><image width="56" height="44" source="scenery/crystals.png"/></tile>
 <tile id="11" type="stalactites"><image width="44" height="40" source="scenery/stalactites.png"/></tile>
</tileset>
