/** SQL as tokens, and edits that keep its layout. */
package dev.grainline.processor.usersql.text;
