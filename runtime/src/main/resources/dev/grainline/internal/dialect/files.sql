-- folder: The name of a folder such as store=007, after its column's name, as Hive writes it.
'(?i)(?:^|[\\/])\Q' || ${name} || '\E=([^/\\]*)[\\/]'
-- in_folder
REGEXP_MATCHES("file", ${folder})
-- of_folder
URL_DECODE(NULLIF(NULLIF(NULLIF(REGEXP_EXTRACT("file", ${folder}, 1), ''), 'NULL'), '__HIVE_DEFAULT_PARTITION__'))
-- present: A column's name if the row has it, if only as NULL.
CASE WHEN ${has} THEN ${name} WHEN ${in_folder} THEN ${name} END
