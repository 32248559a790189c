<?php
// Written by hpcplay, which undoes changes made here. It makes up for what Ganglia's pages miss in PHP 8.

if (!function_exists('each')) {
    function each(&$array) {
        $key = key($array);
        if ($key === null) return false;
        $value = current($array);
        next($array);
        return [$key, $value, 'key' => $key, 'value' => $value];
    }
}

// The pages use these keys without quotes.
foreach (['LOCALTIME', 'VAL'] as $bare_key) defined($bare_key) || define($bare_key, $bare_key);

// This graph comes out empty.
$conf['show_stacked_graphs'] = 0;
